// The page's own words. English is the key; html.py sends the translation of each literal.

let words = {};
let language = "en";

export function setWords(lang, translations) {
  [language, words] = [lang, translations];
}

export function tr(template, ...values) {
  return (words[template] ?? template).replaceAll("{}", () => written(values.shift()));
}

export function trCount(count, singular, plural) {
  return tr(new Intl.PluralRules(language).select(count) === "one" ? singular : plural, count);
}

export function written(value) {
  return typeof value === "number" ? value.toLocaleString(language) : value;
}
