#pragma once

#include <map>
#include <optional>
#include <string>

#include "checker/checker.hpp"
#include "io/child_process.hpp"

namespace bullpen::testing {

// The text that `bullpen optimal OPTIONS --proof` writes.
std::string proof_of(const std::string& options);

io::ProgramOutput run_checker(const std::string& line);

struct Verdict {
  std::optional<checker::Proof> proof;  // if it is accepted
  checker::Fault fault{};
  std::string message;
};

// The checker, in this process.
Verdict check_text(const std::string& text, std::int64_t memory_bytes = 1 << 28, int threads = 1);

// Least costs by trying every guess, with no bound and no symmetry, for up to 64 secrets.
// It scores codes with the engine's rule, and not with the checker's.
class ExhaustiveCosts {
 public:
  explicit ExhaustiveCosts(const checker::Game& game);

  checker::Cost of(const checker::Set& set, int depth);
  checker::Cost of_game();
  // A lemma with the exact cost for each set met so far, the small sets first.
  std::vector<std::string> exact_lemmas() const;

 private:
  using Mask = std::uint64_t;
  Mask mask_of(const checker::Set& set) const;
  bool splits(checker::Id guess, Mask set) const;
  checker::Cost least(Mask set, int depth);
  checker::Cost with_guess(Mask set, int depth, checker::Id guess);

  checker::Game game_;
  std::vector<std::vector<Mask>> parts_;  // of each guess, without the winning one
  std::vector<Mask> own_bit_;             // of each guess; 0 if it is no secret
  std::map<std::pair<Mask, int>, checker::Cost> known_;
};

}  // namespace bullpen::testing
