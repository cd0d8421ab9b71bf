#include "prolog/image.hpp"

namespace ariane::prolog {

namespace {

template <class Renumber>
void renumber_atoms(Record& record, Renumber renumber) {
  for (size_t i = 0; i < record.size(); ++i) {
    const Word w = record[i];
    if (is_box_header(w)) {
      i += box_words(w) - 1;
    } else if ((is_atom(w) || tag(w) == kHeader) && w != atom::kNil) {
      record[i] = Word{renumber(functor_name(w))} << 32 | (w & 0xFFFFFFFF);
    }
  }
}

void put_word(std::string& image, Word w) {
  image.append(reinterpret_cast<const char*>(&w), sizeof w);
}

Word take_word(std::string_view& image) {
  Word w = 0;
  image.remove_prefix(image.copy(reinterpret_cast<char*>(&w), sizeof w));
  return w;
}

}  // namespace

std::string encode_term(Machine& m, Word term) {
  Record record;
  record_term(m, record, term, Keep::kPlain);
  WordMap<size_t> numbers;
  std::string texts, image;
  renumber_atoms(record, [&](Word name) {
    if (!numbers.find(name)) {
      const size_t number = numbers.size() + 1;
      numbers[name] = number;
      put_word(texts, m.atoms.text(name).size());
      texts += m.atoms.text(name);
    }
    return numbers[name];
  });
  put_word(image, record.size());
  for (const Word w : record) put_word(image, w);
  return image + texts;
}

Word decode_term(Machine& m, std::string_view image) {
  Record record(take_word(image));
  for (Word& w : record) w = take_word(image);
  std::vector<size_t> indexes{0};
  while (!image.empty()) {
    const size_t length = take_word(image);
    const std::string_view text = image.substr(0, length);
    indexes.push_back(atom_index(m.intern(text)));
    image.remove_prefix(text.size());
  }
  renumber_atoms(record, [&](Word name) { return indexes.at(atom_index(name)); });
  return instantiate(m, record);
}

}  // namespace ariane::prolog
