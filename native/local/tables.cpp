// Tables and automata. Their violation is the fewest inputs that would have to change.
#include <map>

#include "local/function.hpp"

namespace ariane::local {
namespace {

using flat::Numbers;

constexpr uint64_t kStepsOfASearch = 12;

class Table final : public Function {
 public:
  explicit Table(std::shared_ptr<const Rows> rows) : rows_(std::move(rows)) {}

 private:
  Int differences(Numbers row) {
    Int count = 0;
    for (size_t i = 0; i < inputs.size(); ++i) count += row[i] != inputs[i];
    steps += inputs.size() / 2;
    return count;
  }

  Evaluation read() override {
    steps += kStepsOfASearch;
    if (const Numbers row = rows_->find(inputs); !row.empty()) return {capped(row.back())};
    Int fewest = Int(inputs.size()) + 1;
    for (Numbers row : rows_->all)
      if ((fewest = std::min(fewest, differences(row))) == 1) break;
    return {0, fewest};
  }

  Advice advise(Target, Random& random) override {
    const Int fewest = read().violation;
    const std::vector<Numbers>& rows = rows_->all;
    if (fewest == 0 || rows.empty()) return {any_position(random)};
    const auto is_closest = [&](size_t i) { return differences(rows[i]) == fewest; };
    const Numbers row = rows[any_such(rows.size(), random, is_closest)];
    const size_t at =
        any_such(inputs.size(), random, [&](size_t i) { return row[i] != inputs[i]; });
    return {at, capped(row[at])};
  }

  std::shared_ptr<const Rows> rows_;
};

class Automaton final : public Function {
 public:
  Automaton(Numbers moves, Int start, const Intervals& accepting) {
    std::map<Int, size_t> numbers{{start, 0}};
    const auto number = [&](Int state) {
      return numbers.try_emplace(state, numbers.size()).first->second;
    };
    for (size_t at = 0; at < moves.size(); at += 3)
      moves_.push_back({number(moves[at]), number(moves[at + 2]), moves[at + 1]});
    accepts_.resize(numbers.size());
    for (const auto& [state, i] : numbers)
      accepts_[i] = std::ranges::any_of(
          accepting, [&](fd::Interval piece) { return piece.low <= state && state <= piece.high; });
  }

 private:
  struct Move {
    size_t from, to;
    Int letter;
  };
  static constexpr int32_t kFar = 1 << 29;

  // The fewest changes from this position on that lead from a state to acceptance.
  int32_t& edits(size_t position, size_t state) {
    return edits_[position * accepts_.size() + state];
  }
  int32_t edits_by(size_t position, const Move& move) {
    return edits(position + 1, move.to) + (move.letter != inputs[position]);
  }

  void reset() override {
    edits_.assign((inputs.size() + 1) * accepts_.size(), kFar);
    for (size_t state = 0; state < accepts_.size(); ++state)
      if (accepts_[state]) edits(inputs.size(), state) = 0;
    stale_ = inputs.size();
  }

  void set(size_t position, Int value) override {
    inputs[position] = value, stale_ = std::max(stale_, position + 1);
  }

  Evaluation read() override {
    while (stale_ > 0) {
      const size_t at = --stale_;
      std::fill_n(&edits(at, 0), accepts_.size(), kFar);
      for (const Move& move : moves_)
        edits(at, move.from) = std::min(edits(at, move.from), edits_by(at, move));
      steps += moves_.size() / 2;
    }
    return {0, edits(0, 0)};
  }

  // One of the changes along a random cheapest path.
  Advice advise(Target, Random& random) override {
    Advice advice{any_position(random)};
    if (read().violation >= kFar) return advice;
    for (size_t at = 0, state = 0, changes = 0; at < inputs.size(); ++at) {
      const auto is_cheapest = [&](size_t i) {
        return moves_[i].from == state && edits_by(at, moves_[i]) == edits(at, state);
      };
      const Move& move = moves_[any_such(moves_.size(), random, is_cheapest)];
      if (move.letter != inputs[at] && random.below(++changes) == 0)
        advice = {at, capped(move.letter)};
      state = move.to;
    }
    return advice;
  }

  std::vector<Move> moves_;
  std::vector<bool> accepts_;
  std::vector<int32_t> edits_;
  size_t stale_ = 0;  // the positions before it are out of date
};

}  // namespace

Rows::Rows(const flat::Table& table) {
  for (size_t at = 0; at < table.cells.size(); at += table.arity)
    all.push_back(Numbers(table.cells).subspan(at, table.arity));
  if (!std::ranges::is_sorted(all, std::ranges::lexicographical_compare))
    std::ranges::sort(all, std::ranges::lexicographical_compare);
}

Numbers Rows::find(Numbers prefix) const {
  const auto row = std::ranges::lower_bound(all, prefix, std::ranges::lexicographical_compare);
  if (row == all.end() || !std::ranges::equal(row->first(prefix.size()), prefix)) return {};
  return *row;
}

bool Rows::is_function() const {
  const auto share_a_key = [](Numbers a, Numbers b) {
    return std::equal(a.begin(), a.end() - 1, b.begin());
  };
  return std::ranges::adjacent_find(all, share_a_key) == all.end();
}

FunctionPtr table(std::shared_ptr<const Rows> rows) {
  return std::make_unique<Table>(std::move(rows));
}

FunctionPtr automaton(Numbers moves, Int start, const Intervals& accepting) {
  return std::make_unique<Automaton>(moves, start, accepting);
}

}  // namespace ariane::local
