#pragma once

#include <oneapi/tbb/enumerable_thread_specific.h>

#include "strategies/optimal/proof/lemmas.hpp"
#include "strategies/optimal/recursion/worker.hpp"

// Writes the lemmas behind bounds that are known to be true. The finished search's solver is its oracle: that
// says which bounds of parts are true, so the prover never follows a lead that fails.
// A bound that counting or looking one guess ahead gives needs no lemma, for the checker finds it itself.
// Soundness rests on the checker alone: a fault here gives a proof that it rejects.
namespace bullpen::strategies::optimal {

class Prover {
 public:
  // To show that a game is `infeasible`, the oracle counts late secrets. The only bound is then 1, which
  // stands for "no tree has one guess fewer than the depth".
  Prover(Solver& oracle, bool infeasible, const ProofText& text, Lemmas& lemmas);

  void prove_root(const Node& root, Cost bound);

 private:
  // For use between two waits only, since a waiting thread runs other tasks.
  struct Tools {
    Tools(const SearchSpace& space, const Measure& measure);
    std::unique_ptr<Scanner> scanner;
    engine::Relabeller relabeller;
  };
  struct Claim;

  engine::CodeId image_of(const engine::CodeList& list, const engine::Relabelling& map,
                          engine::CodeId guess) const;
  Node simplified(Node node) const;
  void prove(Worker& worker, const Node& node, const Lemmas::Name& name, Cost bound);
  std::vector<engine::Column> open_guesses(const Node& node, Cost bound,
                                           std::vector<engine::Relabelling>& symmetries);
  void refute(Worker& worker, const Node& node, engine::Column guess, Cost bound);
  Bound scan(Scanner& scanner, const Node& node, Cost enough);
  Cost look_ahead(Split& split, Cost missing);
  Cost ask_oracle(Worker& worker, const Node& node, engine::Column guess, Cost bound,
                  std::vector<Claim>& claims, Cost missing);

  Solver& oracle_;
  const Measure& measure_;
  const bool infeasible_;
  const ProofText& text_;
  Lemmas& lemmas_;
  const SearchSpace& space_;
  Memo scans_;  // apart from the oracle's memo, whose bounds may need lemmas
  tbb::enumerable_thread_specific<Tools> tools_;
  std::unordered_map<std::uint64_t, engine::CodeId> guesses_;  // by their codes, if the game has a symmetry
};

}  // namespace bullpen::strategies::optimal
