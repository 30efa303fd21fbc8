#include "strategies/optimal/resume/checkpoint.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include "engine/feedback/rule.hpp"
#include "engine/sources/reply_table.hpp"
#include "io/atomic_file.hpp"
#include "io/strings.hpp"
#include "runtime/errors.hpp"
#include "runtime/memory.hpp"

namespace bullpen::strategies::optimal {
namespace {

std::string describe_costs(const engine::Game& game) {
  constexpr int kCostsShown = 8;
  const engine::Costs& costs = game.costs();
  std::uint64_t hash = engine::mix(costs.offset());
  std::string first_costs;
  for (int guesses = 1; guesses <= engine::kMaxGuesses; ++guesses) {
    hash = engine::mix(hash ^ costs.shifted(guesses));
    if (guesses <= kCostsShown) first_costs += fmt::format("{},", costs.shifted(guesses) - costs.offset());
  }
  for (const engine::CodeId secret : game.secrets()) hash = engine::mix(hash ^ costs.weight(secret));
  return fmt::format(" with weight {} and costs {}... (hash {:016x})", costs.weight_of(game.secrets()),
                     first_costs, hash);
}

// Keys are made of ids, so a table's order of names counts as well as its cells.
std::uint64_t hash_of_guesses(const engine::Game& game) {
  const engine::Rules& rules = game.rules();
  if (rules.table) {
    std::uint64_t hash = rules.table->hash();
    for (const std::string& name : rules.table->names()) hash = engine::mix(io::fnv1a(name, hash));
    return hash;
  }
  std::uint64_t hash = rules.no_leading_zero ? 1 : 0;
  for (const char32_t symbol : rules.alphabet) hash = engine::mix(hash ^ symbol);
  for (const engine::Code& code : game.codes()) {
    for (int i = 0; i < rules.length; ++i) hash = engine::mix(hash ^ code[i]);
  }
  return hash;
}

// The entries of the largest sets, which took longest to find.
std::vector<Memo::Entry> dearest_entries(const Memo& memo, std::size_t most) {
  std::vector<std::size_t> by_size(65536);
  const auto searched = [](const Memo::Entry& entry) { return entry.stage >= Stage::searched; };
  memo.for_each([&](const Memo::Entry& entry) { by_size[entry.secrets] += searched(entry) ? 1 : 0; });
  std::size_t least = by_size.size();
  std::size_t count = 0;
  while (least > 0 && count + by_size[least - 1] <= most) count += by_size[--least];
  std::vector<Memo::Entry> entries;
  entries.reserve(count + count / 16);
  memo.for_each([&](const Memo::Entry& entry) {
    if (searched(entry) && entry.secrets >= least) entries.push_back(entry);
  });
  return entries;
}

void list_guesses(const engine::StrategyTree& tree, std::vector<engine::CodeId>& guesses) {
  if (tree.is_known) return;
  guesses.push_back(tree.guess);
  for (const engine::StrategyTree& branch : tree.branches) list_guesses(branch, guesses);
}

// The way back: it plays the guesses in turn, and takes them off the list.
engine::StrategyTree replay(const engine::Game& game, engine::Secrets secrets, int depth,
                            std::span<const engine::CodeId>& guesses, const std::string& path) {
  if (game.is_known(secrets)) return engine::StrategyTree::known(secrets);
  if (guesses.empty() || guesses.front() >= game.guess_count() || depth == 0)
    throw InputError(path +
                     " holds a damaged start tree; it is left as it is, so move it or name another file");
  engine::StrategyTree tree{.guess = guesses.front()};
  guesses = guesses.subspan(1);
  for (const engine::Part& part : game.split(secrets, tree.guess)) {
    tree.wins |= part.reply == engine::kWin;
    if (part.reply == engine::kWin) continue;
    tree.branches.push_back(replay(game, part.secrets, depth - 1, guesses, path));
    tree.branches.back().after = part.reply;
  }
  return tree;
}

}  // namespace

std::string describe_game(const engine::Game& game) {
  const engine::Rules& rules = game.rules();
  std::uint64_t hash = hash_of_guesses(game);
  for (const engine::CodeId secret : game.secrets()) hash = engine::mix(hash ^ secret);
  return fmt::format("{} {}{}{}{}{}{} ({} secrets, hash {:016x})", rules.name(),
                     rules.table ? "" : std::string(rules.feedback().rule().traits.name) + " ",
                     engine::pool_names()[static_cast<int>(rules.pool)],
                     rules.ending == engine::Ending::known ? " until known" : "",
                     rules.history.empty() ? "" : " after ", rules.as_stored(rules.history),
                     rules.first.empty() ? "" : " first " + rules.as_stored(rules.first),
                     game.secrets().size(), hash);
}

std::string describe_goal(const SearchOptions& options, const engine::Game& game) {
  std::string goal = objective_names()[static_cast<int>(options.objective)];
  if (options.max_guesses) goal += fmt::format(" within {}", *options.max_guesses);
  if (options.width) goal += fmt::format(" width {}", *options.width);
  return game.costs_are_totals() ? goal : goal + describe_costs(game);
}

Checkpoint::Checkpoint(const SearchOptions& options, SearchSpace& space)
    : options_(options),
      space_(space),
      header_{describe_game(space.game), describe_goal(options, space.game)},
      start_tree_(options.start_tree) {
  struct stat status{};
  const bool resumed = stat(options.checkpoint.c_str(), &status) == 0;
  if (resumed) {
    // Its bytes, its entries, and their copies in the memo.
    require_memory("reading " + options.checkpoint, space.table.bytes() + 4 * status.st_size, space.control);
    const CheckpointFile file = read_checkpoint(options.checkpoint);
    if (file.game != header_.game || file.goal != header_.goal) {
      throw InputError(
          "{} is the checkpoint of another search, {} for {}; it is left as it is, so name another file",
          options.checkpoint, "'" + io::printable(file.goal) + "'", io::in_quotes(file.game));
    }
    header_.reports = file.reports;
    if (std::span guesses = file.start_tree; !guesses.empty()) {
      engine::StrategyTree stored =
          replay(space.game, space.game.secrets(), engine::kMaxGuesses, guesses, options.checkpoint);
      const engine::Costs& costs = space.game.costs();
      if (!start_tree_ ||
          standing(stored, options.objective, costs) <= standing(*start_tree_, options.objective, costs))
        start_tree_ = std::move(stored);
    }
    space.memo->store_all(file.entries);
    space.is_resumed = true;
  }
  if (options.shard && !header_.reports.empty() && !has_report(*options.shard)) {
    throw InputError(
        "{} is another shard's checkpoint; give each its own, as in --checkpoint part-{{shard}}.ckpt",
        options.checkpoint);
  }
  if (start_tree_) list_guesses(*start_tree_, header_.start_tree);
  // An old file is not rewritten yet: under a lower memory limit, that would only lose entries.
  saved_at_ = space_.control.elapsed_seconds();
  if (!resumed) save();
}

void Checkpoint::save() {
  CheckpointFile file = header_;
  file.entries =
      dearest_entries(*space_.memo, std::min(kMaxCheckpointEntries, space_.control.memory_bytes() / 1024));
  io::write_file(options_.checkpoint, encode_checkpoint(file));
  saved_at_ = space_.control.elapsed_seconds();
}

void Checkpoint::save_if_due() {
  if (space_.control.elapsed_seconds() - saved_at_ >= options_.checkpoint_seconds) save();
}

}  // namespace bullpen::strategies::optimal
