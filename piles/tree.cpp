#include "piles/tree.hpp"

namespace bullpen::piles {
namespace {

void mark_end(const Game& game, TreeNode& node) {
  const std::optional<bool> mover_wins = result_for_last_mover(game, node.position);
  if (!mover_wins) return;
  node.is_stuck = game.ending(node.position) == Ending::none;
  node.winner = *mover_wins ? node.mover() : opponent(node.mover());
}

std::vector<Option> shown_options(const Solution& solution, const TreeNode& node, bool is_full) {
  std::vector<Option> all = options(solution, node.position);
  if (is_full) return all;
  const Outcome outcome = solution.outcome(node.position);
  if (outcome.winner == Winner::first) {
    const Outcome quickest{Winner::second, outcome.plies - 1};
    return {*std::ranges::find_if(all, [&](const Option& option) { return option.outcome == quickest; })};
  }
  std::ranges::stable_sort(
      all, [](const Option& a, const Option& b) { return a.outcome.plies < b.outcome.plies; });
  return all;
}

}  // namespace

Tree build_tree(const Solution& solution, PositionView start, const TreeSettings& settings) {
  refuse_if_scoring(solution.game(), "a tree");
  Tree tree{solution.outcome(start), {TreeNode{.position = {start.begin(), start.end()}}}};
  mark_end(solution.game(), tree.nodes[0]);
  if (!settings.is_full && tree.outcome.winner != Winner::first && tree.outcome.winner != Winner::second)
    return tree;

  for (std::size_t level = 0, depth = 0; level < tree.nodes.size(); ++depth) {
    const std::size_t level_end = tree.nodes.size();
    for (std::size_t parent = level; parent < level_end; ++parent) {
      if (tree.nodes[parent].winner) continue;
      const bool is_deepest = static_cast<int>(depth) == settings.max_depth;
      std::vector<Option> next =
          is_deepest ? std::vector<Option>() : shown_options(solution, tree.nodes[parent], settings.is_full);
      if (is_deepest || tree.nodes.size() + next.size() > settings.max_nodes) {
        tree.nodes.resize(level_end);
        for (std::size_t node = level; node < level_end; ++node) tree.nodes[node].children.clear();
        tree.cut_depth = static_cast<int>(depth);
        return tree;
      }
      for (Option& option : next) {
        tree.nodes[parent].children.push_back(tree.nodes.size());
        tree.nodes.push_back(
            {std::move(option.to), std::move(option.moves), parent, static_cast<int>(depth) + 1});
        mark_end(solution.game(), tree.nodes.back());
      }
    }
    level = level_end;
  }
  return tree;
}

std::vector<std::size_t> Tree::reading_order() const {
  std::vector<std::size_t> order;
  for (std::vector<std::size_t> waiting = {0}; !waiting.empty();) {
    order.push_back(waiting.back());
    waiting.pop_back();
    waiting.insert(waiting.end(), nodes[order.back()].children.rbegin(), nodes[order.back()].children.rend());
  }
  return order;
}

std::vector<std::vector<std::size_t>> Tree::plays() const {
  std::vector<std::vector<std::size_t>> found;
  std::vector<std::size_t> path;
  for (const std::size_t index : reading_order()) {
    path.resize(nodes[index].depth);
    path.push_back(index);
    if (nodes[index].winner || is_cut(nodes[index])) found.push_back(path);
  }
  return found;
}

}  // namespace bullpen::piles
