#include "engine/evaluator.hpp"

#include <fmt/format.h>
#include <oneapi/tbb/parallel_for.h>

#include <atomic>

#include "engine/table/part_sizes.hpp"
#include "runtime/errors.hpp"
#include "runtime/memory.hpp"

namespace bullpen::engine {
namespace {

class Walk {
 public:
  Walk(const Strategy& strategy, const ResponseTable& table, const RunControl& control)
      : strategy_(strategy), table_(table), game_(table.game()), control_(control) {}

  StrategyTree grow(Secrets secrets, const std::vector<Turn>& turns) {
    control_.throw_if_stopped();
    if (game_.is_known(secrets)) {
      count_found(secrets.size());
      return StrategyTree::known(secrets);
    }
    StrategyTree node{.guess = checked_guess(secrets, turns)};
    const std::vector<Part> parts = game_.split(secrets, node.guess);
    node.wins = parts.front().reply == kWin;
    if (node.wins) count_found(1);

    const std::size_t skipped = node.wins ? 1 : 0;
    node.branches.resize(parts.size() - skipped);
    const auto grow_branch = [&](std::size_t i) {
      const Part& part = parts[i + skipped];
      std::vector<Turn> longer = turns;
      longer.push_back({node.guess, part.reply});
      node.branches[i] = grow(part.secrets, longer);
      node.branches[i].after = part.reply;
    };
    if (secrets.size() > kSerialSecrets) {
      // Isolated, for a cancelled loop would return as if it had finished.
      tbb::task_group_context context(tbb::task_group_context::isolated);
      tbb::parallel_for(std::size_t{0}, node.branches.size(), grow_branch, context);
    } else {
      for (std::size_t i = 0; i < node.branches.size(); ++i) grow_branch(i);
    }
    return node;
  }

 private:
  static constexpr std::size_t kSerialSecrets = 32;

  CodeId checked_guess(Secrets secrets, const std::vector<Turn>& turns) const {
    if (turns.empty() && game_.first()) return *game_.first();
    if (turns.size() >= kMaxGuesses) {
      throw Failure("it has not found {} after {} guesses, which start {}", game_.text(secrets[0]),
                    kMaxGuesses, game_.history_text(std::span(turns).first(8)));
    }
    const CodeId guess = strategy_.choose({game_, table_, secrets, turns, control_});
    const std::string objection =
        guess < game_.guess_count() ? game_.objection(guess, turns) : "is no guess of this game";
    if (objection.empty()) return guess;
    throw Failure("after the history '{}', its guess {} {}", game_.history_text(turns),
                  guess < game_.id_count() ? game_.text(guess) : "", objection);
  }

  void count_found(std::size_t secrets) {
    const std::size_t found = found_ += secrets;
    control_.report_progress(
        [&] { return fmt::format("{} of {} secrets played", found, game_.secrets().size()); });
  }

  const Strategy& strategy_;
  const ResponseTable& table_;
  const Game& game_;
  const RunControl& control_;
  std::atomic<std::size_t> found_{0};
};

}  // namespace

StrategyTree evaluate(Strategy& strategy, const ResponseTable& table, const RunControl& control) {
  const Game& game = table.game();
  const std::size_t fixed =
      table.bytes() + game.secrets().size() * (kWorkBytesEachSecret + kTreeBytesEachSecret);
  StrategyTree tree;
  run_within_memory(game.rules().name(), fixed, PartSizes::most_bytes(game), control, [&] {
    strategy.prepare({game, table, game.secrets(), {}, control});
    tree = Walk(strategy, table, control).grow(game.secrets(), {});
  });
  return tree;
}

}  // namespace bullpen::engine
