#include "strategies/optimal/search_space.hpp"

#include "engine/game/units.hpp"
#include "engine/symmetry/relabeller.hpp"
#include "engine/table/part_sizes.hpp"
#include "output/json.hpp"
#include "runtime/errors.hpp"
#include "runtime/machine.hpp"
#include "runtime/memory.hpp"
#include "strategies/optimal/recursion/tasks.hpp"
#include "strategies/optimal/team/scheduler.hpp"
#include "strategies/optimal/tuning.hpp"

namespace bullpen::strategies::optimal {
namespace {

// A search holds the best tree so far, and the next.
std::size_t fixed_bytes(const engine::ResponseTable& table) {
  return table.bytes() +
         table.game().secrets().size() * (engine::kWorkBytesEachSecret + 2 * engine::kTreeBytesEachSecret);
}

// A thread has a few workers at a time, each with its lists of guesses and its counts of replies.
std::size_t bytes_each_thread(const engine::ResponseTable& table) {
  const std::size_t replies = table.reply_count();
  return 2 * engine::PartSizes::most_bytes(table.game()) + std::size_t{128} * (table.columns() + 2 * replies);
}

std::size_t bytes_of_lists(std::size_t bytes) { return std::min(bytes / 64, tuning::kMostBytesOfLists); }

engine::Costs with_alike_merged(const engine::Game& game) {
  engine::Costs costs = game.costs();
  if (!game.alike().empty() && costs.weights.empty()) costs.weights.assign(game.id_count(), 1);
  for (const std::vector<engine::CodeId>& members : game.alike()) {
    for (const engine::CodeId other : std::span(members).subspan(1))
      costs.weights[members[0]] += std::exchange(costs.weights[other], 0);
  }
  return costs;
}

bool has_symmetry(const engine::Game& game) {
  engine::Relabeller relabeller(game);
  if (!relabeller.enabled() || game.weights_ignore_labels()) return relabeller.enabled();
  engine::Symmetry symmetry;
  relabeller.find_symmetry(game.secrets(), symmetry);
  return !symmetry.trivial();
}

template <class Kind>
const Kind* keep_in(std::vector<std::unique_ptr<const Measure>>& measures, std::unique_ptr<Kind> measure) {
  return static_cast<const Kind*>(measures.emplace_back(std::move(measure)).get());
}

}  // namespace

// Families only tell how many guesses a set needs.
Pruning useful_pruning(const SearchOptions& options) {
  Pruning pruning = options.pruning;
  pruning.families &= options.max_guesses || settles_worst_case(options.objective);
  return pruning;
}

std::size_t spare_bytes(const engine::ResponseTable& table, const RunControl& control) {
  constexpr std::size_t kProgramBytes = std::size_t{8} << 20;
  const std::size_t taken = fixed_bytes(table) + kProgramBytes + bytes_each_thread(table) * current_threads();
  return control.memory_bytes() - std::min(control.memory_bytes(), taken);
}

void search_within_memory(const engine::ResponseTable& table, const RunControl& control,
                          const std::function<void()>& work) {
  // More threads gain nothing once they leave the memo no room, so they get half of what is free at most.
  const std::size_t fixed = fixed_bytes(table);
  const std::size_t free =
      control.memory_bytes() - std::min(control.memory_bytes(), fixed + bytes_each_thread(table));
  run_within_memory("the search of " + table.game().rules().name(), fixed + free / 2,
                    bytes_each_thread(table), control, work);
}

SearchSpace::SearchSpace(const engine::ResponseTable& response_table, const Pruning& rules,
                         const RunControl& run_control, std::size_t bytes, Memory memory)
    : table(response_table),
      game(table.game()),
      pruning(rules),
      control(run_control),
      ends_known(game.rules().ending == engine::Ending::known),
      costs(with_alike_merged(game)),
      total(keep_in(measures, total_guesses(game, pruning))),
      late(keep_in(measures, late_secrets(game, pruning))),
      weighted(game.costs_are_totals() && game.alike().empty()
                   ? nullptr
                   : keep_in(measures, std::make_unique<WeightedCost>(game, costs, pruning))),
      all_late(game.alike().empty()
                   ? late
                   : keep_in(measures, WeightedCost::of_late_secrets(game, costs.weights, pruning))),
      offset(game.is_known(game.secrets()) ? 0 : costs.offset() * costs.weight_of(game.secrets())),
      is_symmetric(has_symmetry(game)),
      guess_lists(bytes_of_lists(bytes)),
      has_many_threads(plans_for_many_threads(1)),
      heartbeat([this] { control.throw_if_stopped(); }) {
  make_tables_and_memo(bytes, memory);
  all_secrets = as_searched(game.secrets());
}

void SearchSpace::make_tables_and_memo(std::size_t bytes, Memory memory) {
  const engine::Rules& rules = game.rules();
  engine::Cache own;
  engine::Cache& cache = memory == Memory::kept ? game.cache() : own;
  // A kept table serves if it fits as a new one would have to.
  const auto find_or_make = [&]<class Table>(std::type_identity<Table>, std::size_t max_bytes) {
    const std::shared_ptr<Table> kept = cache.find<Table>();
    if (kept && kept->bytes() <= max_bytes && kept->serves(game)) return kept;
    const std::shared_ptr<Table> made = Table::make(table, max_bytes, control);
    return kept && made && made->bytes() < kept->bytes() ? made : cache.keep(made);
  };
  if (pruning.size_bounds && rules.has_fixed_pool()) {
    if (pruning.group_bounds) groups = find_or_make(std::type_identity<GuessGroups>(), bytes / 4 * 3);
    if (pruning.sorted_table) sorted = find_or_make(std::type_identity<SortedTable>(), bytes / 2);
  }
  if (rules.pool == engine::Pool::hard && !(hard_mode = cache.find<HardModeIndex>()))
    hard_mode = cache.keep(std::make_shared<HardModeIndex>(table));
  if (pruning.families && (rules.family == engine::Family::words || rules.table) && !ends_known && !groups)
    families = std::make_unique<Families>(table, bytes / 4);

  memo = cache.find<Memo>();
  std::size_t left = bytes - (groups ? groups->bytes() : 0) - (sorted ? sorted->bytes() : 0) -
                     (families ? families->bytes() : 0) - bytes_of_lists(bytes);
  left -= game.cache().trim(left / 2,
                            {table.stored_rows(), groups.get(), sorted.get(), hard_mode.get(), memo.get()});
  if (!memo || memo->bytes() > left) memo = cache.keep(std::make_shared<Memo>(left));
  memo->set_limit(left);
}

void SearchSpace::set_periodic_work(std::function<void()> work) {
  heartbeat = [this, work = std::move(work)] {
    control.throw_if_stopped();
    // The work may itself search a little, and so call the heartbeat again. That call returns here, as do
    // those of other threads meanwhile.
    if (is_in_periodic_work.exchange(true)) return;
    const std::unique_ptr<std::atomic<bool>, void (*)(std::atomic<bool>*)> release(
        &is_in_periodic_work, [](auto* flag) { *flag = false; });
    if (scheduler != nullptr) scheduler->poll();
    work();
  };
}

void SearchSpace::take_last_look(const std::function<void()>& look) {
  const RunControl grace({.seconds = tuning::kSecondsForLastBound});
  heartbeat = [&] {
    if (control.stop_requested()) grace.throw_if_stopped();
  };
  try {
    look();
  } catch (const Stopped&) {
    // The earlier bounds stand.
  }
  heartbeat = [] {};
}

std::vector<engine::CodeId> SearchSpace::as_searched(engine::Secrets secrets) const {
  std::vector<engine::CodeId> kept = costs.heaviest_first(secrets);
  if (groups && costs.weights.empty())
    std::ranges::sort(kept, {}, [this](engine::CodeId secret) { return table.column_of(secret); });
  if (!game.alike().empty())
    std::erase_if(kept,
                  [this](engine::CodeId secret) { return game.source().first_alike(secret) != secret; });
  return kept;
}

std::string SearchSpace::cost_text(Cost cost) const {
  return output::to_json(engine::shown_cost(game.costs(), cost - offset));
}

Node SearchSpace::node_at(int played, const engine::HardMode& demands, engine::Secrets secrets, int depth,
                          AllowedGuesses& storage) const {
  Node node{.secrets = secrets, .depth = depth, .played = played};
  if (played == 0 && game.first()) node.forced = table.column_of(*game.first());
  if (hard_mode) {
    storage.demands = demands;
    hard_mode->fill(storage);
    node.allowed = &storage;
  }
  return node;
}

Node SearchSpace::child_of(const Node& parent, engine::Turn turn, engine::Secrets secrets,
                           AllowedGuesses& storage) const {
  if (parent.allowed == nullptr) return parent.child(secrets);
  storage.demands = parent.allowed->demands;
  storage.demands.add(game.codes()[turn.guess], turn.reply);
  hard_mode->fill(storage);
  Node child = parent.child(secrets);
  child.allowed = &storage;
  return child;
}

}  // namespace bullpen::strategies::optimal
