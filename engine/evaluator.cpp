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

  // `turns` is as it was when this returns.
  StrategyTree grow(Secrets secrets, std::vector<Turn>& turns) {
    if (game_.is_known(secrets)) return StrategyTree::known(secrets);
    control_.throw_if_stopped();
    StrategyTree node{.guess = checked_guess(secrets, turns), .wins = true};
    if (secrets.size() == 1 && node.guess == secrets[0]) return node;
    const std::vector<Part> parts = table_.split(secrets, node.guess);
    node.wins = parts.front().reply == kWin;

    const std::size_t skipped = node.wins ? 1 : 0;
    node.branches.resize(parts.size() - skipped);
    const auto grow_branch = [&](std::size_t i, std::vector<Turn>& own) {
      const Part& part = parts[i + skipped];
      own.push_back({node.guess, part.reply});
      node.branches[i] = grow(part.secrets, own);
      node.branches[i].after = part.reply;
      own.pop_back();
    };
    if (secrets.size() <= kSerialSecrets) {
      for (std::size_t i = 0; i < node.branches.size(); ++i) grow_branch(i, turns);
      return node;
    }
    // Isolated, for a cancelled loop would return as if it had finished.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::parallel_for(
        std::size_t{0}, node.branches.size(),
        [&](std::size_t i) {
          std::vector<Turn> own = turns;
          grow_branch(i, own);
          if (const std::size_t size = parts[i + skipped].secrets.size(); size <= kSerialSecrets)
            count_found(size);
        },
        context);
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
    std::vector<Turn> turns;
    tree = Walk(strategy, table, control).grow(game.secrets(), turns);
  });
  return tree;
}

}  // namespace bullpen::engine
