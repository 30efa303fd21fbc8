#pragma once

#include "piles/questions/matcher.hpp"
#include "piles/wording/strategy_prose.hpp"

namespace bullpen::piles {

// Why a question's condition holds at a start, or why it does not. It goes through just those parts of the
// condition that decide that. Throws Undecided.
class Reasons {
 public:
  Reasons(const Question& question, const Solution& solution, Language language, const RunControl& control)
      : question_(question),
        solution_(solution),
        language_(language),
        control_(control),
        matcher_(question, solution, question.counts_own_moves, control) {}

  Lines at(const Start& start);

 private:
  void add(int level, const std::string& sentence);
  void add(int level, const Lines& lines);
  void explain(std::int32_t node, const Matcher::Place& place, int plies, int level);
  void explain_moves(const expression::Node& call, bool holds, const Matcher::Place& place, int plies,
                     int level);
  void explain_predicate(const expression::Node& call, bool holds, PositionView start);
  void tell_strategy(PositionView start);
  void tell_class(PositionView start);
  void tell_options(PositionView start);

  const Question& question_;
  const Solution& solution_;
  const Language language_;
  const RunControl& control_;
  Matcher matcher_;
  std::set<Position> told_;
  Lines lines_;
  bool has_told_strategy_ = false;
};

}  // namespace bullpen::piles
