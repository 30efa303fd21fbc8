#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <span>

#include "engine/table/response_table.hpp"
#include "strategies/optimal/bounds/allowed_guesses.hpp"
#include "strategies/optimal/bounds/families.hpp"
#include "strategies/optimal/bounds/guess_groups.hpp"
#include "strategies/optimal/bounds/sorted_table.hpp"
#include "strategies/optimal/memo/guess_lists.hpp"
#include "strategies/optimal/memo/memo.hpp"
#include "strategies/optimal/node.hpp"
#include "strategies/optimal/search.hpp"
#include "strategies/optimal/tuning.hpp"
#include "strategies/optimal/weighted_cost.hpp"

// What all the solvers and threads of one run have in common: the tables, the measures, the memo and the
// heartbeat.
namespace bullpen::strategies::optimal {

class Scheduler;

// Runs a search on as many threads as fit the memory limit. Throws InputError if not even one does.
void search_within_memory(const engine::ResponseTable& table, const RunControl& control,
                          const std::function<void()>& work);
// What the limit leaves for groups and memos, after the table and the present threads.
std::size_t spare_bytes(const engine::ResponseTable& table, const RunControl& control);

// The options' rules, without those that cannot help with their goal.
Pruning useful_pruning(const SearchOptions& options);

// Whether a search makes its memo and its tables for itself, or shares those that the game keeps.
enum class Memory { own, kept };

struct SearchSpace {
  // It takes up to `bytes`, together with whatever else the game keeps beside the table.
  SearchSpace(const engine::ResponseTable& response_table, const Pruning& rules,
              const RunControl& run_control, std::size_t bytes, Memory memory = Memory::own);

  engine::Reply reply(engine::CodeId secret, engine::Column guess) const {
    return groups ? groups->reply(secret, table.guess_at(guess)) : table.reply(secret, guess);
  }

  // The game's own weights and costs.
  const Measure& goal() const { return weighted ? *weighted : *total; }
  // The secrets that a node holds of these: the first of those that are alike, and the heaviest first.
  // Without weights, anagrams stand together, which the kernels for groups gain from.
  std::vector<engine::CodeId> as_searched(engine::Secrets secrets) const;
  // A cost of the search as the user sees it.
  std::string cost_text(Cost cost) const;

  // A node from secrets as they are searched. In hard mode it points into `storage`.
  Node node_at(int played, const engine::HardMode& demands, engine::Secrets secrets, int depth,
               AllowedGuesses& storage) const;
  Node root(int depth, AllowedGuesses& storage) const {
    return node_at(0, game.hard_mode({}), all_secrets, depth, storage);
  }
  // The node that one turn leads to, likewise.
  Node child_of(const Node& parent, engine::Turn turn, engine::Secrets secrets,
                AllowedGuesses& storage) const;

  // Adds to a task's count of secrets that it has compared with a tile of guesses, and calls the heartbeat
  // when one is due. Without that, a long scan or listing would overrun the time limit.
  void spend(std::size_t& tile_rows, std::size_t more) const {
    if ((tile_rows += more) < tuning::kTileRowsForEachHeartbeat) return;
    tile_rows = 0;
    heartbeat();
  }
  // From now on the heartbeat also calls `work`, such as saving the checkpoint, on one thread at a time.
  void set_periodic_work(std::function<void()> work);
  // Ends the periodic work, and calls `look`, which raises the bounds that will be reported. If the run has
  // been stopped, that gets only a moment.
  void take_last_look(const std::function<void()>& look);

  const engine::ResponseTable& table;
  const engine::Game& game;
  const Pruning pruning;
  const RunControl& control;
  const bool ends_known;
  const engine::Costs costs;  // the game's, with the weight of alike secrets in the first of them
  std::shared_ptr<const GuessGroups> groups;       // may be null
  std::shared_ptr<const SortedTable> sorted;       // may be null, and is if there are groups
  std::unique_ptr<const Families> families;        // likewise
  std::shared_ptr<const HardModeIndex> hard_mode;  // null unless that is the pool
  // Processes name a measure by its place in this list. The four that follow point into it.
  std::vector<std::unique_ptr<const Measure>> measures;
  const Measure* const total;
  const Measure* const late;
  const WeightedCost* const weighted;       // null if costs are totals, and no secrets are alike
  const Measure* const all_late;            // as `late`, but each of alike secrets counts
  std::vector<engine::CodeId> all_secrets;  // as they are searched
  const Cost offset;                        // by this much a cost of the search exceeds the game's
  // False also where the weights leave the start no symmetry. A narrow search then does not look for any.
  const bool is_symmetric;
  // By the rules of a numeric game, as against a symmetry that was found in a list or a table.
  bool has_numeric_symmetry() const { return is_symmetric && !game.symmetry_group()->is_found; }
  std::shared_ptr<Memo> memo;
  GuessLists guess_lists;
  bool has_many_threads;           // as plans_for_many_threads says
  bool is_resumed = false;         // the memo holds the bounds of a checkpoint
  Scheduler* scheduler = nullptr;  // if other processes share the search

  // Each working thread calls this about every millisecond. It throws Stopped if the run is stopped.
  std::function<void()> heartbeat;
  std::atomic<std::int64_t> nodes{0};
  // For the progress line: the first guess whose trial began last, and at most how many wait in this round.
  static constexpr engine::Column kNoOpener = ~engine::Column{0};
  std::atomic<engine::Column> opener{kNoOpener};
  std::atomic<std::int64_t> openers_waiting{0};

  bool counts_techniques = false;  // set it before any solver is used
  std::mutex techniques_mutex;
  TechniqueCounts techniques;
  std::atomic<bool> is_in_periodic_work{false};

 private:
  void make_tables_and_memo(std::size_t bytes, Memory memory);
};

}  // namespace bullpen::strategies::optimal
