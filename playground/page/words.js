// The page's words, in English and in French. An element with `data-say` has one as its text, and
// one with `data-label` as its name.

const WORDS = {
  playground: ["playground", "bac à sable"],
  library: ["Examples and programs", "Exemples et programmes"],
  open: ["Open", "Ouvrir"],
  otherTag: ["FR", "EN"],
  share: ["Share", "Partager"],
  download: ["Download", "Télécharger"],
  otherLang: ["Français", "English"],
  help: ["Help", "Aide"],
  close: ["Close", "Fermer"],
  program: ["Program", "Programme"],
  answers: ["Answers", "Réponses"],
  tree: ["Search tree", "Arbre de recherche"],
  treeTab: ["Tree", "Arbre"],
  name: ["Name of the program", "Nom du programme"],
  untitled: ["Untitled", "Sans titre"],
  query: ["Query", "Requête"],
  suggestions: ["Suggested queries", "Requêtes proposées"],
  record: ["Tree", "Arbre"],
  recordHint: ["Draw the tree of the query", "Dessiner l’arbre de la requête"],
  run: ["Run", "Exécuter"],
  next: ["Next", "Suivante"],
  all: ["All", "Toutes"],
  stop: ["Stop", "Arrêter"],
  enlarge: ["Enlarge", "Agrandir"],
  columns: ["Width of the program", "Largeur du programme"],
  rows: ["Height of the program", "Hauteur du programme"],
  "state.loading": ["Loading ariane…", "Chargement d’ariane…"],
  "state.idle": ["Ready", "Prêt"],
  "state.running": ["Searching…", "Recherche…"],
  "state.drawing": ["Drawing the tree…", "Dessin de l’arbre…"],
  "state.paused": ["Paused", "En pause"],
  "state.broken": ["Not loaded", "Non chargé"],
  noAnswersYet: [
    "Run the program to see its answers here.",
    "Exécutez le programme pour voir ici ses réponses.",
  ],
  noTreeYet: ["The search tree appears here.", "L’arbre de recherche s’affiche ici."],
  pythonTree: ["Give a trace to a search:", "Donnez une trace à une recherche :"],
  prologTree: ["Tick “Tree”, and ask a query.", "Cochez « Arbre », puis posez une requête."],
  answer: [(n) => `Answer ${n}`, (n) => `Réponse ${n}`],
  exhausted: [
    (n) => n ? `That is all: ${n} answer${n > 1 ? "s" : ""}.` : "No answer.",
    (n) => n ? `C’est tout : ${n} réponse${n > 1 ? "s" : ""}.` : "Aucune réponse.",
  ],
  morePictures: [(n) => `and ${n} more`, (n) => `et ${n} de plus`],
  toLine: [(n) => `Go to line ${n}`, (n) => `Aller à la ligne ${n}`],
  loaded: ["The program is loaded. Ask a query.", "Le programme est chargé. Posez une requête."],
  stopped: ["Stopped.", "Arrêté."],
  dropped: ["Earlier output is no longer shown.", "Le début de la sortie n’est plus affiché."],
  tooDeep: [
    "The recursion is too deep for a browser. ariane has started again.",
    "La récursion est trop profonde pour un navigateur. ariane a redémarré.",
  ],
  crashed: [
    "The program went past the browser’s limits. ariane has started again.",
    "Le programme a dépassé les limites du navigateur. ariane a redémarré.",
  ],
  broken: [
    "ariane could not start. Check the connection and reload; a very old browser cannot run it.",
    "ariane n’a pas pu démarrer. Vérifiez la connexion et rechargez ; un navigateur très ancien ne peut pas l’exécuter.",
  ],
  shared: [
    "This program came with a link. Read it before you run it. Your own programs are untouched.",
    "Ce programme vient d’un lien. Lisez-le avant de l’exécuter. Vos programmes restent intacts.",
  ],
  damagedLink: [
    "This link is damaged or cut short. Ask for it again.",
    "Ce lien est abîmé ou incomplet. Redemandez-le.",
  ],
  unsaved: [
    "This browser does not keep your work. Download it before you leave.",
    "Ce navigateur ne garde pas votre travail. Téléchargez-le avant de partir.",
  ],
  unreadable: [
    "This file is not text in UTF-8. Save it as UTF-8, and open it again.",
    "Ce fichier n’est pas du texte en UTF-8. Enregistrez-le en UTF-8, puis rouvrez-le.",
  ],
  tooLarge: ["This program is larger than 1 MB.", "Ce programme dépasse 1 Mo."],
  updated: ["A new version is ready.", "Une nouvelle version est prête."],
  reload: ["Reload", "Recharger"],
  own: ["Your programs", "Vos programmes"],
  ownHint: [
    "This browser keeps them as you type. An example becomes yours when you edit it.",
    "Ce navigateur les garde au fil de la frappe. Un exemple devient le vôtre dès que vous le modifiez.",
  ],
  newPython: ["New Python program", "Nouveau programme Python"],
  newProlog: ["New Prolog program", "Nouveau programme Prolog"],
  upload: ["Open a file…", "Ouvrir un fichier…"],
  remove: [(name) => `Delete ${name}`, (name) => `Supprimer ${name}`],
  confirmRemove: [(name) => `Delete “${name}”?`, (name) => `Supprimer « ${name} » ?`],
  link: ["Link to this program", "Lien vers ce programme"],
  linkHint: [
    "The link holds the program as it is now. Nothing is sent to a server.",
    "Le lien contient le programme tel qu’il est. Rien n’est envoyé à un serveur.",
  ],
  copy: ["Copy", "Copier"],
  copied: ["Copied", "Copié"],
  helpPython: [
    "The last line is the answer. If it is an iterator, such as model.solutions(), its items come one at a time. display(x) shows a figure or a trace, and files that the program writes can be downloaded.",
    "La dernière ligne est la réponse. Si c’est un itérateur, comme model.solutions(), ses éléments viennent un à un. display(x) montre une figure ou une trace, et les fichiers écrits par le programme se téléchargent.",
  ],
  helpProlog: [
    "Write the clauses in the editor, and a query after ?-. A comment such as “% ?- goal.” becomes a button. What a query asserts stays until the program changes.",
    "Écrivez les clauses dans l’éditeur, et une requête après ?-. Un commentaire comme « % ?- but. » devient un bouton. Ce qu’une requête ajoute reste jusqu’à ce que le programme change.",
  ],
  keys: ["Keys", "Touches"],
  keyRun: ["Ctrl+Enter", "Ctrl+Entrée"],
  keyNext: ["Ctrl+Shift+Enter", "Ctrl+Maj+Entrée"],
  keyStop: ["Esc", "Échap"],
  keyLeave: ["Esc, then Tab", "Échap, puis Tab"],
  nextAnswer: ["Next answer", "Réponse suivante"],
  leave: ["Leave the editor", "Quitter l’éditeur"],
  find: ["Find and replace", "Chercher et remplacer"],
  private: ["Everything runs on this device.", "Tout s’exécute sur cet appareil."],
  offline: ["It now works offline too.", "Cela marche désormais aussi hors ligne."],
  wheel: ["The wheel for Pyodide notebooks", "Le paquet pour les notebooks Pyodide"],
  licences: ["Licences", "Licences"],
  editorPhrases: [{}, {
    "Find": "Chercher",
    "Replace": "Remplacer",
    "next": "suivant",
    "previous": "précédent",
    "all": "tous",
    "match case": "casse",
    "by word": "mot entier",
    "replace": "remplacer",
    "replace all": "tout remplacer",
    "close": "fermer",
    "Go to line": "Aller à la ligne",
    "go": "aller",
    "Completions": "Suggestions",
    "Control character": "Caractère de contrôle",
  }],
};

export const lang = () => document.documentElement.lang;

export function say(word, value) {
  const found = WORDS[word][lang() === "fr" ? 1 : 0];
  return typeof found === "function" ? found(value) : found;
}

// Gives an element a word, which follows the language from then on. `number` completes it.
export function speaking(element, word, number) {
  element.dataset.say = word;
  if (number !== undefined) element.dataset.number = number;
  element.textContent = say(word, number);
  return element;
}

export function setLang(tag) {
  document.documentElement.lang = String(tag).startsWith("fr") ? "fr" : "en";
  for (const element of document.querySelectorAll("[data-say]")) {
    element.textContent = say(element.dataset.say, Number(element.dataset.number));
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.ariaLabel = say(element.dataset.label);
    if (element.tagName === "BUTTON") element.title = element.ariaLabel;
  }
  for (const element of document.querySelectorAll("[data-placeholder]")) {
    element.placeholder = element.dataset.empty = say(element.dataset.placeholder);
  }
}
