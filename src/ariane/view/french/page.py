"""The words of the page: those between [[ ]] in page.html, and those of tr() in its scripts."""

PAGE = {
    # Tools
    "Legend": "Légende",
    "Hide values": "Masquer les valeurs",
    "Hide values, to reveal them step by step": "Masquer les valeurs, pour les dévoiler pas à pas",
    "Keep leaves": "Garder les feuilles",
    "Keep the values of the leaves in view": "Laisser voir les valeurs des feuilles",
    "By expansion": "Par développement",
    "Take a whole expansion at each step": "Avancer d’un développement entier à chaque pas",
    "Drawings": "Dessins",
    "Drawings of the states in the tree": "Dessins des états dans l’arbre",
    "Fold dead ends": "Replier les impasses",
    "Zoom out": "Réduire",
    "Zoom in": "Agrandir",
    "Show the whole tree": "Voir l’arbre entier",
    "Light or dark": "Clair ou sombre",
    "Keys": "Raccourcis",
    "More": "Plus",
    # The tree
    "Search tree. The arrow keys walk it; the question mark lists the other keys.": (
        "Arbre de recherche. Les flèches le parcourent\xa0; le point d’interrogation donne les "
        "autres raccourcis."
    ),
    "Unwinding the thread… (this page needs JavaScript)": (
        "Le fil se déroule… (cette page a besoin de JavaScript)"
    ),
    "This page is damaged, or the browser is too old": (
        "Cette page est abîmée, ou le navigateur est trop ancien"
    ),
    "partial": "partiel",
    "{} node": "{} nœud",
    "{} nodes": "{} nœuds",
    "{} expansion": "{} développement",
    "{} expansions": "{} développements",
    "{} solution": "{} solution",
    "{} solutions": "{} solutions",
    "★ wins, with the fewest nodes": "★ gagne, avec le moins de nœuds",
    "★ ties for the fewest nodes": "★ ex æquo, avec le moins de nœuds",
    # The panel
    "Searches": "Recherches",
    "No node was recorded.": "Aucun nœud n’a été enregistré.",
    "node": "nœud",
    "root": "racine",
    "not reached yet": "pas encore atteint",
    "{} below": "{} en dessous",
    "{} on entry": "{} à l’entrée",
    "{} on leaving": "{} à la sortie",
    "Not drawn: the states were too many and too large.": (
        "Pas de dessin\xa0: les états étaient trop nombreux et trop grands."
    ),
    "Frontier: {}": "Frontière\xa0: {}",
    "Frontier before expansion {}: {}": "Frontière avant le développement {}\xa0: {}",
    "After it: {}": "Après\xa0: {}",
    "From the root": "Depuis la racine",
    # Playback
    "Go to the start": "Aller au début",
    "Step back": "Reculer d’un pas",
    "Play or pause": "Lecture ou pause",
    "Step forward": "Avancer d’un pas",
    "Go to the end": "Aller à la fin",
    "Step of the search": "Étape de la recherche",
    "Steps a second": "Pas par seconde",
    "Solutions": "Solutions",
    "Solution": "Solution",
    "Previous solution": "Solution précédente",
    "Next solution": "Solution suivante",
    "Number of the solution": "Numéro de la solution",
    "of {}": "sur {}",
    # Keys
    "Space": "Espace",
    "Home": "Début",
    "End": "Fin",
    "Step back, step forward": "Reculer, avancer d’un pas",
    "Go to the start, to the end": "Aller au début, à la fin",
    "Next solution, previous solution": "Solution suivante, précédente",
    "Walk the tree; with Shift, pan": "Parcourir l’arbre\xa0; avec Maj, déplacer la vue",
    "Fold or unfold the node, as a double click does": (
        "Replier ou déplier le nœud, comme par un double clic"
    ),
    "Fold the dead ends, or unfold everything": "Replier les impasses, ou tout déplier",
    "Zoom in, out, to the whole tree, to the node": "Agrandir, réduire, voir l’arbre, voir le nœud",
    "Draw the states in the tree": "Dessiner les états dans l’arbre",
    "Hide the values of a game tree; keep its leaves'": (
        "Masquer les valeurs d’un arbre de jeu\xa0; garder celles des feuilles"
    ),
    "Drag to pan, scroll or pinch to zoom, and click a node to see its state.": (
        "Faites glisser pour déplacer la vue, faites défiler ou pincez pour zoomer, et cliquez sur "
        "un nœud pour voir son état."
    ),
    "Close": "Fermer",
}
