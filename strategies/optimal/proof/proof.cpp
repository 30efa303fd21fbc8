#include "strategies/optimal/proof/proof.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "engine/sources/reply_table.hpp"
#include "runtime/errors.hpp"
#include "runtime/memory.hpp"
#include "strategies/optimal/proof/prover.hpp"

namespace bullpen::strategies {

using namespace optimal;

void check_provable(const engine::Game& game, const SearchOptions& options) {
  constexpr std::size_t kMostSecrets = 65535;  // the format's limit
  if (!game.costs_are_totals())
    throw InputError(
        "--proof covers plain totals only; leave out --proof, or else --weights, --cost and --against");
  if (options.objective != Objective::total) {
    throw InputError(
        "--proof covers only --objective total; for a worst case of K, prove --max-guesses K, and that K-1 "
        "is infeasible");
  }
  if (options.width) throw InputError("--proof needs the exact search; leave out --width");
  if (options.shard) throw InputError("--proof needs the whole search; leave out --shard");
  if (game.rules().pool == engine::Pool::hard)
    throw InputError("--proof does not cover --guesses hard; use legal or consistent, or leave out --proof");
  if (game.rules().table && game.rules().table->secrets().size() > kMostSecrets)
    throw InputError("--proof covers tables of up to {} rows; leave it out", kMostSecrets);
  if (game.secrets().size() > kMostSecrets) {
    throw InputError("--proof covers up to {} secrets, not {}; add a --history or leave out --proof",
                     kMostSecrets, game.secrets().size());
  }
}

std::int64_t write_proof(const std::string& path, SearchSpace& space, const SearchOptions& options,
                         const SearchResult& result) {
  if (result.status != SearchStatus::infeasible && result.status != SearchStatus::optimal)
    throw std::logic_error("only a finished search has a proof");
  const bool infeasible = !result.lower_bound;
  const int depth = options.max_guesses.value_or(kUnlimited);
  const ProofText text(space.game);
  ProofFile file(path);
  text.write_header(depth, file);
  Lemmas lemmas(space.game, text, file);
  // The search has had half of the spare memory, and the prover takes a quarter.
  constexpr std::size_t kBytesEachLemma = 200;
  const std::size_t most_lemmas =
      (spare_bytes(space.table, space.control) / 4 + kMemoryAllowance / 2) / kBytesEachLemma;
  space.set_periodic_work([&] {
    if (std::cmp_greater(lemmas.count(), most_lemmas))
      throw Stopped("stopped by the memory limit", StopCause::memory);
    space.control.report_progress(
        [&] { return fmt::format("writing the proof, {} lemmas", lemmas.count()); });
  });
  // The heartbeat must not outlive the lemmas.
  const std::unique_ptr<SearchSpace, void (*)(SearchSpace*)> restore(
      &space, [](SearchSpace* used) { used->heartbeat = [] {}; });

  // As in the search, there is no tree within the depth just if, with one more guess, some secret is late.
  Solver oracle(space, infeasible ? *space.late : space.goal());
  AllowedGuesses unused;
  const Node root = space.root(infeasible ? depth + 1 : depth, unused);
  Prover(oracle, infeasible, text, lemmas).prove_root(root, infeasible ? 1 : *result.lower_bound);
  file.write(ProofText::conclusion(infeasible ? kImpossible : *result.lower_bound));
  file.commit();
  return lemmas.count();
}

}  // namespace bullpen::strategies
