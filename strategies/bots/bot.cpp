#include "strategies/bots/bot.hpp"

#include <fmt/format.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <exception>
#include <mutex>
#include <unordered_map>

#include "engine/game/mix.hpp"
#include "runtime/machine.hpp"
#include "strategies/bots/bot_session.hpp"

namespace bullpen::strategies {
namespace {

using engine::CodeId;
using engine::StrategyTree;
using engine::Turn;

class Examination {
 public:
  Examination(const Bot& bot, const engine::Game& game, const RunControl& control)
      : bot_(bot), game_(game), control_(with_interrupt(control, failed_)), session_(bot, game, control_) {}

  BotRecord run() {
    try {
      return examine();
    } catch (const Stopped&) {
      if (lengths_.empty()) throw;
      return {.summary = games_so_far(), .is_unfinished = true};
    }
  }

 private:
  static constexpr std::size_t kSerialSecrets = 64;

  BotRecord examine() {
    BotRecord record;
    try {
      record.tree = checked_tree();
      record.summary = engine::summarize(*record.tree);
    } catch (const NotDeterministic&) {
      failed_ = false;
      record.summary = sample_games();
    }
    session_.finish();
    return record;
  }

  static RunControl::Settings with_interrupt(const RunControl& control, const std::atomic<bool>& flag) {
    RunControl::Settings settings = control.nested();
    settings.interrupt = &flag;
    return settings;
  }

  // The tree is exact only if equal histories get equal guesses. One game played twice shows most random
  // bots before any time is spent, and games replayed against the finished tree show the rest. A new process
  // plays those, since a bot may draw all its random numbers at its start.
  StrategyTree checked_tree() {
    const std::vector<Turn> first = play(drawn_secret(0), session_);
    count_game(drawn_secret(0), first.size(), game_.secrets().size());
    if (first != play(drawn_secret(0), session_)) throw NotDeterministic();
    std::vector<Turn> turns;
    StrategyTree tree = grow(game_.secrets(), turns, session_);
    session_.finish();
    differs_by_process_ = true;  // if the checks fail
    const std::size_t checks = std::clamp<std::size_t>(game_.secrets().size() / 8, 12, 64);
    for (std::size_t i = 0; i < checks; ++i) {
      const std::vector<Turn> again = play(game_.secrets()[i * game_.secrets().size() / checks], session_);
      if (again.empty()) continue;
      const StrategyTree* last = tree.follow(std::span(again).first(again.size() - 1));
      if (last == nullptr || last->guess != again.back().guess) throw NotDeterministic();
    }
    return tree;
  }

  // Depth first, so that a contest bot plays on down to a leaf before it is started again.
  StrategyTree grow(engine::Secrets secrets, const std::vector<Turn>& turns, BotSession& session) {
    if (game_.is_known(secrets)) {
      for (const CodeId secret : secrets) count_game(secret, turns.size(), game_.secrets().size());
      session.end_game();
      return StrategyTree::known(secrets);
    }
    StrategyTree node{.guess = session.guess_after(turns)};
    std::vector<engine::Part> parts = game_.split(secrets, node.guess);
    node.wins = parts.front().reply == engine::kWin;
    if (node.wins) {
      parts.erase(parts.begin());
      count_game(node.guess, turns.size() + 1, game_.secrets().size());
    }
    if (parts.empty()) session.end_game();
    node.branches.resize(parts.size());
    for_each(parts.size(), secrets.size() > kSerialSecrets, session, [&](std::size_t i, BotSession& own) {
      std::vector<Turn> longer = turns;
      longer.push_back({node.guess, parts[i].reply});
      node.branches[i] = grow(parts[i].secrets, longer, own);
      node.branches[i].after = parts[i].reply;
    });
    return node;
  }

  std::vector<Turn> play(CodeId secret, BotSession& session) const {
    std::vector<Turn> turns;
    // Only the ending `known` needs the secrets that are left.
    std::vector<CodeId> left = {secret};
    if (game_.rules().ending == engine::Ending::known)
      left.assign(game_.secrets().begin(), game_.secrets().end());
    while ((turns.empty() || turns.back().reply != engine::kWin) && !game_.is_known(left)) {
      const CodeId guess = session.guess_after(turns);
      turns.push_back({guess, game_.score(secret, guess)});
      std::erase_if(left, [&](CodeId other) { return game_.score(other, guess) != turns.back().reply; });
    }
    session.end_game();
    return turns;
  }

  // Secrets are drawn with replacement, which makes the games independent.
  CodeId drawn_secret(std::uint64_t number) const {
    return game_.secrets()[engine::mix(engine::mix(bot_.seed) + number) % game_.secrets().size()];
  }

  engine::TreeSummary sample_games() {
    lengths_.clear();
    for_each(bot_.games, true, session_, [&](std::size_t i, BotSession& own) {
      count_game(i, play(drawn_secret(i), own).size(), bot_.games);
      if (differs_by_process_) own.finish(kSecondsBetweenGames);
    });
    return games_so_far();
  }

  engine::TreeSummary games_so_far() const {
    engine::TreeSummary summary;
    for (const auto& [game, length] : lengths_) {
      if (length > summary.distribution.size()) summary.distribution.resize(length);
      ++(length == 0 ? summary.known_at_once : summary.distribution[length - 1]);
    }
    return summary;
  }

  // Contest games need a process each anyway, so they can run side by side. The first to fail stops the rest.
  template <class Work>
  void for_each(std::size_t size, bool worth_threads, BotSession& session, const Work& work) {
    if (bot_.protocol == BotProtocol::history || !worth_threads || size < 2 || current_threads() == 1) {
      for (std::size_t i = 0; i < size; ++i) work(i, session);
      return;
    }
    std::atomic<bool> cut_short = false;
    std::atomic<bool> blamed = false;
    std::exception_ptr cause;
    tbb::task_group_context context(tbb::task_group_context::isolated);
    const auto work_alone = [&](std::size_t i) {
      try {
        control_.throw_if_stopped();
        BotSession own(bot_, game_, control_);
        work(i, own);
      } catch (const Stopped&) {
        cut_short = true;
      } catch (...) {
        failed_ = true;
        if (!blamed.exchange(true)) cause = std::current_exception();
      }
    };
    tbb::parallel_for(std::size_t{0}, size, work_alone, context);
    if (cause) std::rethrow_exception(cause);
    if (cut_short) control_.throw_if_stopped();
  }

  // A game goes by its secret, or in a sample by its number, so that none counts twice.
  void count_game(std::size_t game, std::size_t length, std::size_t all) {
    const std::lock_guard lock(mutex_);
    lengths_[game] = length;
    control_.report_progress([&] { return fmt::format("{} of {} games played", lengths_.size(), all); });
  }

  const Bot& bot_;
  const engine::Game& game_;
  std::atomic<bool> failed_ = false;
  const RunControl control_;  // also stops when `failed_` is raised
  BotSession session_;
  bool differs_by_process_ = false;  // so that only games of separate processes are independent
  std::mutex mutex_;
  std::unordered_map<std::size_t, std::size_t> lengths_;  // of the games that are over
};

}  // namespace

BotRecord run_bot(const Bot& bot, const engine::Game& game, const RunControl& control) {
  return Examination(bot, game, control).run();
}

double margin_of_mean(const engine::TreeSummary& games) {
  const auto count = static_cast<double>(games.secrets());
  double squares = 0;
  for (int length = 1; length <= games.worst(); ++length)
    squares += static_cast<double>(games.distribution[length - 1]) * std::pow(length - games.average(), 2);
  return 1.96 * std::sqrt(squares / (count - 1) / count);
}

}  // namespace bullpen::strategies
