#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/table/response_table.hpp"
#include "formats/trees/tree_file.hpp"
#include "strategies/bots/bot.hpp"
#include "strategies/contest/regret.hpp"
#include "strategies/registry.hpp"

namespace bullpen::strategies {

enum class ContestantKind { built_in, tree, bot, heuristic };

struct Contestant {
  std::string name;  // unique
  std::string source;
  std::variant<const StrategyEntry*, const engine::TreeFile*, Bot, StrategyEntry> player;

  ContestantKind kind() const { return static_cast<ContestantKind>(player.index()); }
};

// Of one run over all secrets.
struct Timing {
  double seconds = 0;
  double cpu_seconds = 0;  // of the whole process meanwhile, and of its bots
};

struct Standing {
  std::string name;
  ContestantKind kind;
  std::string source;                        // a tree's path, a bot's command or a heuristic's keys
  std::optional<engine::StrategyTree> tree;  // absent for a bot that is not deterministic, or was stopped
  engine::TreeSummary summary;               // then of the games that it played
  double seconds = 0;                        // the median of its timings
  std::optional<Regret> regret;
  bool is_unfinished = false;
  std::vector<Timing> timings;
  std::optional<std::int64_t> cost;  // of its tree, which is the total unless the game has weights or costs
  engine::TreeSummary weighed;       // its tree's distribution by weight, in Standings::duel_unit

  // 0 is the least, 0.5 the median and 1 the greatest.
  double quantile(double Timing::* clock, double fraction) const;
};

struct Dropout {
  std::string name;
  std::string cause;
};

struct Standings {
  std::vector<Standing> rows;
  std::vector<Dropout> dropouts;
  std::optional<std::int64_t> optimum;  // the least cost
  std::optional<double> table_seconds;  // to build the response table, which no row's time includes
  std::optional<std::int64_t> weight;   // of all secrets, if the game has weights or costs
  std::int64_t duel_unit = 1;  // a power of ten that keeps the weight of all pairs of secrets countable

  // Nothing unless both the cost and the optimum are known.
  std::optional<std::int64_t> gap(const Standing& row) const;
  // The rows with a tree: only their distributions are exact.
  std::vector<const Standing*> exact_rows() const;
};

// Plays the contestants of one game, and keeps what was found when one fails or the run is stopped.
class Contest {
 public:
  Contest(const engine::Game& game, Settings settings, const RunControl& control);

  // Adds a row and returns it, or adds a dropout and returns null. Throws Stopped, after adding a row for the
  // games that a bot had finished.
  const Standing* enter(const Contestant& contestant);
  // Adds a timing to its row, if it has one. False if it fails now, and so drops out. Throws Stopped.
  bool time_again(const Contestant& contestant);
  // Measures every row that has a tree. Throws Stopped, having kept the mistakes found so far.
  void measure_regret();

  const Standings& standings() const& { return standings_; }
  Standings standings() && { return std::move(standings_); }

 private:
  // Nothing if it drops out.
  std::optional<Standing> play_timed(const Contestant& contestant);
  void play(const Contestant& contestant, const engine::ResponseTable* table, const RunControl& own,
            Standing& row) const;
  // The stored table can take gigabytes, so it is built only when somebody needs it.
  engine::ResponseTable table(engine::TableUse use);

  const engine::Game& game_;
  Settings settings_;
  const RunControl& control_;
  Standings standings_;
};

}  // namespace bullpen::strategies
