#pragma once

#include "piles/nim/subtraction.hpp"

// Subtraction games that have no nim values. A window as long as the largest move still decides the next
// value, so their periods are proved in the same way.
namespace bullpen::piles::nim {

// Each player has amounts of his own. A value is an OutcomeClass.
class PartizanSubtraction : public HeapSequence {
 public:
  PartizanSubtraction(SubtractionGame left, SubtractionGame right, bool is_misere)
      : left_(std::move(left)), right_(std::move(right)), is_misere_(is_misere) {}

  ValueKind kind() const override { return ValueKind::outcome_class; }
  void extend(Nimbers& values, std::size_t count, const RunControl& control) override;
  std::optional<PeriodTheorem> theorem() const override;

 private:
  SubtractionGame left_;
  SubtractionGame right_;
  bool is_misere_;
};

// Moves score, and a value is the mover's lead.
class ScoringSubtraction : public HeapSequence {
 public:
  // `scores` has one for each amount, in ascending order of those. Without any, a move scores what it takes.
  explicit ScoringSubtraction(SubtractionGame moves, std::vector<std::int64_t> scores = {})
      : moves_(std::move(moves)), scores_(std::move(scores)) {}

  ValueKind kind() const override { return ValueKind::score; }
  void extend(Nimbers& values, std::size_t count, const RunControl& control) override;
  std::optional<PeriodTheorem> theorem() const override { return moves_.theorem(); }

 private:
  SubtractionGame moves_;
  std::vector<std::int64_t> scores_;
};

// A lead as Nimbers holds it. Throws InputError past 32 bits.
Nimber stored_lead(__int128_t lead, Heap heap);

}  // namespace bullpen::piles::nim
