#pragma once

#include <string>

#include "commands/result.hpp"
#include "strategies/optimal/search.hpp"

namespace bullpen::commands {

// Makes the search write a proof to `path` when it ends. What comes of that goes into `result`, which must
// outlive the search: the answer may have taken hours, so it is printed even if its proof is not written.
void request_proof(const std::string& path, const engine::Game& game, strategies::SearchOptions& options,
                   Result& result);

}  // namespace bullpen::commands
