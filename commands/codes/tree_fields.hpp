#pragma once

#include "engine/trees/strategy_tree.hpp"
#include "output/value.hpp"

namespace bullpen::commands {

// How every result states a tree's figures.
inline output::Record tree_fields(const engine::TreeSummary& summary) {
  return {{"total", summary.total()}, {"worst", summary.worst()}, {"distribution", summary.distribution}};
}

}  // namespace bullpen::commands
