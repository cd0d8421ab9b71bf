#include "flat/graph.hpp"

#include <numeric>
#include <string_view>

namespace ariane::flat {
namespace {

template <class Visit>
void visit_argument(const Model& model, char letter, Numbers numbers, Visit visit) {
  if (letter == 'h') {
    for (Int x : numbers) visit(Handle(x));
  } else if (letter == 't') {
    for (size_t at = 1; at < numbers.size(); at += 2) visit(Handle(numbers[at]));
  } else if (letter == 'i') {
    for (Int number : numbers) {
      const Interval& i = model.intervals[size_t(number)];
      visit(i.start), visit(i.size), visit(i.end), visit(i.presence);
    }
  }
}

}  // namespace

Graph::Graph(const Model& model, const Signatures& by_kind, Stop& stop) : model(model) {
  std::vector<std::string_view> signatures;
  for (const std::string& kind : model.constraints.kinds) signatures.push_back(by_kind.at(kind));

  std::vector<size_t> last_seen(model.size(), 0);
  occurrences_.starts.assign(model.size() + 1, 0);
  scopes_.starts.push_back(0);
  for (const Constraint& c : model.constraints) {
    const auto visit = [&](Handle handle) {
      charge(stop, 1);
      if (handle == kNoHandle) return;
      const Handle x = base(handle);
      if (last_seen[x] == scopes_.starts.size() || width(x) == 0) return;
      last_seen[x] = scopes_.starts.size();
      scopes_.items.push_back(x);
      ++occurrences_.starts[x];
    };
    const std::string_view letters = signatures[c.kind];
    for (size_t i = 0; i < letters.size(); ++i)
      visit_argument(model, letters[i], c.numbers(i), visit);
    visit(c.enforcement);
    scopes_.starts.push_back(scopes_.items.size());
  }

  // Each row is filled from its end, which leaves `starts` at its beginning.
  std::vector<size_t>& starts = occurrences_.starts;
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  occurrences_.items.resize(scopes_.items.size());
  for (size_t c = model.constraints.size(); c-- > 0;) {
    charge(stop, scope(c).size());
    for (Handle x : scope(c)) occurrences_.items[--starts[x]] = uint32_t(c);
  }
}

}  // namespace ariane::flat
