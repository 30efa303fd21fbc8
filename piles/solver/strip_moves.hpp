#pragma once

#include <array>

#include "expression/strips.hpp"
#include "piles/rules/rules.hpp"

namespace bullpen::piles {

// Makes a move in many positions at once: PileGame::list_moves for strips. Throws Stopped. It also throws
// ArithmeticError without a place, and perhaps for a lane in which a guard forbids the move.
class StripMoves {
 public:
  using Strip = expression::Strip;
  static constexpr int kMostLanes = 1024;

  struct Lanes {
    int first;
    int end;
  };

  // What one way to make a move does in some lanes. Its strips count from the first of them.
  struct Effect {
    Lanes lanes;
    Strip allowed;
    std::span<const Strip> to;
    Strip ended;
    Strip last_mover_wins;
  };

  StripMoves(const Rules& rules, const RunControl& control);

  // The positions to move from, which the caller sets. None may be listed.
  Strip* piles() { return from_.data(); }

  // Calls visit(effect) for each choice of the move's numbers, in the order of PileGame, wherever it is
  // allowed.
  template <class Visit>
  void for_each_way(const MoveRule& rule, std::size_t pile, Lanes lanes, Visit visit) {
    choose_from(rule.k ? kK : kChosen, rule, pile, lanes, visit);
  }
  // The same for one value of k, in a move without `choose`.
  template <class Visit>
  void for_k(std::int64_t k, const MoveRule& rule, std::size_t pile, Lanes lanes, Visit visit) {
    variables_[piles_ + kK] = {k};
    choose_from(kChosen, rule, pile, lanes, visit);
  }
  // While `visit` runs: the move, with the numbers that are chosen.
  Move move(std::size_t kind, std::size_t pile) const;

  // Sets holds[lane] to whether the move's `when` holds, as far as that needs no chosen number.
  void test_guard(const MoveRule& rule, std::size_t pile, std::span<bool> holds);

 private:
  template <class Visit>
  void choose_from(std::size_t choice, const MoveRule& rule, std::size_t pile, Lanes lanes, Visit& visit) {
    if (choice < kChosen + rule.choose.size()) {
      const auto [least, count] = range_of(choice, rule, pile, lanes);
      for (std::int64_t step = 0; step < count; ++step) {
        variables_[piles_ + choice] = {least + step};
        choose_from(choice + 1, rule, pile, lanes, visit);
      }
      return;
    }
    for (; lanes.first < lanes.end; lanes.first = effect_.lanes.end) {
      if (apply(rule, pile, lanes)) visit(effect_);
    }
  }

  // The least value that any lane allows for that number, and how many there are up to the greatest.
  std::pair<std::int64_t, std::int64_t> range_of(std::size_t choice, const MoveRule& rule, std::size_t pile,
                                                 Lanes lanes);
  // Sets the effect on as many of the lanes as go together. False if none of those allows the move.
  bool apply(const MoveRule& rule, std::size_t pile, Lanes lanes);
  bool begin(const MoveRule& rule, std::size_t pile, Lanes lanes);
  bool require(const Strip& condition);
  bool allows_choices_before(std::size_t end, const MoveRule& rule);
  bool change_piles(const MoveRule& rule, std::size_t pile);

  const Rules& rules_;
  const RunControl& control_;
  const std::size_t piles_;
  expression::StripEvaluator strips_{kMostLanes};
  std::array<Strip, kMaxPiles> from_;
  std::array<Strip, kMaxPiles + kMoveVariables> variables_;
  std::array<Strip, kMaxPiles> to_;
  Effect effect_;
  std::uint64_t turn_ = 0;
};

}  // namespace bullpen::piles
