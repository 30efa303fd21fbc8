#include "commands/codes/proof_option.hpp"

#include <fmt/format.h>

#include "runtime/errors.hpp"
#include "strategies/optimal/proof/proof.hpp"
#include "strategies/optimal/search_space.hpp"

namespace bullpen::commands {

void request_proof(const std::string& path, const engine::Game& game, strategies::SearchOptions& options,
                   Result& result) {
  strategies::check_provable(game, options);
  // The checker knows neither rule, so the lemmas for their bounds would need a second search.
  options.pruning.most_parts = options.pruning.families = false;
  options.afterwards = [path, plain = options, &result](strategies::optimal::SearchSpace& space,
                                                        const strategies::SearchResult& found) {
    if (found.stopped) {
      return result.messages.push_back(fmt::format("the search did not end, so {} is not written", path));
    }
    try {
      const double start = space.control.elapsed_seconds();
      result.stats.set("proof_lemmas", strategies::write_proof(path, space, plain, found));
      result.stats.set("proof_seconds", space.control.elapsed_seconds() - start);
    } catch (const Stopped&) {
      result.stop(fmt::format(
          "stopped by {} after the search, so {} is not written",
          space.control.stop_requested() ? space.control.stop_cause() : "the memory limit", path));
    } catch (const InputError& error) {
      result.exit_code = ExitCode::bad_input;
      result.messages.emplace_back(error.what());
    }
  };
}

}  // namespace bullpen::commands
