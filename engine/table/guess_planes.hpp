#pragma once

#include <vector>

#include "engine/feedback/feedback.hpp"
#include "engine/game/code_list.hpp"
#include "engine/table/scorer.hpp"

namespace bullpen::engine {

// The scorer of codes: guesses laid out so that one vector instruction scores a secret against many of them.
class GuessPlanes final : public Scorer {
 public:
  // The list must outlive it.
  GuessPlanes(const Feedback& feedback, const CodeList& list) : feedback_(feedback), list_(list) {}

  void assign(std::span<const CodeId> guesses) override;
  void score(CodeId secret, std::size_t first, std::size_t count, std::uint8_t* low,
             std::uint8_t* high) const override;

  const Feedback& feedback() const { return feedback_; }
  // Each guess's symbol at a position, and how often each guess holds a symbol.
  const std::uint8_t* symbols_at(int position) const { return &planes_[position * stride_]; }
  const std::uint8_t* copies_of(int symbol) const { return symbols_at(feedback_.length() + symbol); }

 private:
  Feedback feedback_;
  const CodeList& list_;
  std::size_t stride_ = 0;
  std::vector<std::uint8_t> planes_;
};

}  // namespace bullpen::engine
