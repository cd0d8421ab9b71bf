"""The words of Sudoku: its sheets, its techniques and their steps."""

SUDOKU = {
    "Puzzle {}": "Grille {}",
    "Solution {}": "Solution {}",
    "puzzle {}": "grille {}",
    "attempt {}": "essai {}",
    "easy": "facile",
    "medium": "moyen",
    "hard": "difficile",
    "expert": "expert",
    "extreme": "diabolique",
    # Techniques
    "hidden single": "singleton caché",
    "naked single": "singleton nu",
    "locked candidates": "candidats verrouillés",
    "naked pair": "paire nue",
    "hidden pair": "paire cachée",
    "naked triple": "triplet nu",
    "hidden triple": "triplet caché",
    "naked quad": "quadruplet nu",
    "hidden quad": "quadruplet caché",
    "X-wing": "X-wing",
    "swordfish": "espadon",
    "XY-wing": "XY-wing",
    "simple colouring": "coloriage simple",
    "chain": "chaîne",
    "long chain": "longue chaîne",
    "guess": "hypothèse",
    # Failures
    "row": "la ligne",
    "column": "la colonne",
    "box": "la zone",
    "no value fits {}": "aucune valeur ne convient en {}",
    "no value is left for {}": "plus aucune valeur pour {}",
    "{} has no place in {}": "{} n’a plus de place dans {}",
    # Steps
    "rows": "lignes",
    "columns": "colonnes",
    "{} and {}": "{} et {}",
    "{} or {}": "{} ou {}",
    " or ": " ou ",
    ", so ": ", donc ",
    "{} is {}": "{} vaut {}",
    "{} is not {}": "{} ne vaut pas {}",
    "{} from {}": "{} de {}",
    "{} Remove {}.": "{} Retirer {}.",
    "in {}, {} can go only in {}.": "dans {}, {} ne peut aller qu’en {}.",
    "{} can hold only {}.": "{} ne peut contenir que {}.",
    "in {}, {} can go only in {}, so it goes nowhere else in {}.": (
        "dans {}, {} ne peut aller qu’en {}, donc nulle part ailleurs dans {}."
    ),
    "{} can hold only {}, so these values go nowhere else in {}.": (
        "{} ne peuvent contenir que {}, donc ces valeurs ne vont nulle part ailleurs dans {}."
    ),
    "in {}, {} can go only in {}, so these cells hold nothing else.": (
        "dans {}, {} ne peuvent aller qu’en {}, donc ces cases ne contiennent rien d’autre."
    ),
    "in {} {}, {} can go only in {} {} ({}), so it goes nowhere else in those {}.": (
        "dans les {} {}, {} ne peut aller que dans les {} {} ({}), "
        "donc nulle part ailleurs dans ces {}."
    ),
    "{} is {} or {}. If it is {}, {} is {}; if it is {}, {} is {}. "
    "So no cell that sees both can be {}.": (
        "{} vaut {} ou {}. Si c’est {}, {} vaut {}\xa0; si c’est {}, {} vaut {}. "
        "Aucune case qui voit les deux ne peut donc valoir {}."
    ),
    "following the units where {} has two places, it goes either in {}, or in {}. {}": (
        "en suivant les unités où {} a deux places, il va soit en {}, soit en {}. {}"
    ),
    "{} see each other, so it is not their group.": "{} se voient, ce n’est donc pas leur groupe.",
    "No cell that sees both groups can be {}.": (
        "Aucune case qui voit les deux groupes ne peut valoir {}."
    ),
    "if {}, then {}. Therefore {}.": "si {}, alors {}. Par conséquent, {}.",
    "no technique applies. {} is {}; take {}, which search shows is right.": (
        "aucune technique ne s’applique. {} vaut {}\xa0; prenons {}, que la recherche confirme."
    ),
}
