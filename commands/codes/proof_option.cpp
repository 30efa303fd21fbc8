#include "commands/codes/proof_option.hpp"

#include <fmt/format.h>

#include "runtime/errors.hpp"
#include "strategies/optimal/proof/proof.hpp"
#include "strategies/optimal/search_space.hpp"

namespace bullpen::commands {

void request_proof(const std::string& path, const engine::Game& game, strategies::SearchOptions& options,
                   Result& result) {
  strategies::check_provable(game, options);
  // Bounds from other rules would need a second search, for their lemmas.
  options.pruning = options.pruning.by_counting_alone();
  options.afterwards = [path, plain = options, &result](strategies::optimal::SearchSpace& space,
                                                        const strategies::SearchResult& found) {
    if (found.stopped)
      return result.messages.push_back(fmt::format("the search did not end, so {} is not written", path));
    try {
      const double start = space.control.elapsed_seconds();
      result.stats.set("proof_lemmas", strategies::write_proof(path, space, plain, found));
      result.stats.set("proof_seconds", space.control.elapsed_seconds() - start);
    } catch (const Stopped& stop) {
      result.stop(
          space.control.stop_or(stop).followed_by(" after the search, so " + path + " is not written"));
    } catch (const InputError& error) {
      result.exit_code = ExitCode::bad_input;
      result.messages.emplace_back(error.what());
    }
  };
}

}  // namespace bullpen::commands
