#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "commands/checkpoint_options.hpp"
#include "commands/piles/arrays.hpp"
#include "commands/piles/b_file.hpp"
#include "commands/piles/heap_game_options.hpp"
#include "io/strings.hpp"
#include "output/json.hpp"
#include "piles/memory_stop.hpp"
#include "piles/nim/misere_game.hpp"
#include "reports/nim_page.hpp"
#include "runtime/errors.hpp"

namespace bullpen::commands {
namespace {

using namespace piles::nim;
using Role = Option::Role;

constexpr Heap kDefaultWithProof = Heap{1} << 25;  // enough for 0.354
constexpr Heap kDefaultWithoutProof = 10'000;
constexpr Heap kDefaultWithMisereSplits = 40;  // its sums grow as the partitions of a number do
constexpr Heap kDefaultWithMisereProof = 1 << 20;
constexpr Heap kMaxMisereHeap = 10'000'000;
constexpr std::size_t kMaxSumHeaps = 100;
constexpr Heap kMaxSumHeap = 1'000'000'000'000'000'000;
constexpr Heap kValuesShown = 30;
constexpr std::size_t kMovesShown = 50;

std::vector<Heap> heaps_of_sum(const Arguments& arguments) {
  std::vector<Heap> heaps;
  const std::optional<std::string> text = arguments.text("sum");
  if (!text) return heaps;
  for (const std::string_view word : io::split(io::without_braces(*text), ',')) {
    const auto heap = io::parse_integer(io::trim(word));
    if (!heap || *heap < 0 || *heap > kMaxSumHeap || heaps.size() == kMaxSumHeaps) {
      throw InputError("--sum takes up to {} heaps from 0 to 10^18, such as 7,12,30, not {}", kMaxSumHeaps,
                       io::in_quotes(*text));
    }
    heaps.push_back(*heap);
  }
  return heaps;
}

Heap last_heap_wanted(std::optional<Heap> up_to, const HeapSequence& game, const std::vector<Heap>& sum) {
  const bool provable = game.theorem().has_value();
  if (sum.empty()) return up_to.value_or(provable ? kDefaultWithProof : kDefaultWithoutProof);
  const Heap largest = *std::ranges::max_element(sum);
  if (!provable && largest > up_to.value_or(kMaxLastHeap)) {
    throw InputError("--sum has the heap {}, past {}, and this game has no provable period; {}", largest,
                     up_to.value_or(kMaxLastHeap), up_to ? "raise --up-to" : "choose a smaller heap");
  }
  return up_to.value_or(std::min(largest, provable ? kDefaultWithProof : kMaxLastHeap));
}

// A misère sum is searched on its own, and needs no values beyond its heaps.
Heap last_misere_heap(std::optional<Heap> up_to, const HeapSequence& game, const std::vector<Heap>& sum) {
  if (sum.empty())
    return up_to.value_or(game.splits()    ? kDefaultWithMisereSplits
                          : game.theorem() ? kDefaultWithMisereProof
                                           : kDefaultWithoutProof);
  const Heap largest = std::ranges::max(sum);
  if (largest > kMaxMisereHeap)
    throw InputError("--misere searches a sum move by move, so its heaps may be {} at most", kMaxMisereHeap);
  return up_to.value_or(largest);
}

void add_largest(output::Record& fields, const Nimbers& values) {
  const bool any = values.size() > 0;
  std::size_t largest =
      values.high().empty() ? std::ranges::max_element(values.low()) - values.low().begin() : 0;
  for (std::size_t heap = 0; heap < values.high().size(); ++heap)
    largest = number_of(values[heap]) > number_of(values[largest]) ? heap : largest;
  fields.append("max", any ? output::Value(number_of(values[largest])) : output::Value());
  fields.append("max_at", any ? output::Value(largest) : output::Value());
}

// The letters of the classes that the period has, in the order of the alphabet.
output::Value classes_in_period(const NimValues& known) {
  if (!known.period) return {};
  std::set<char> letters;
  for (Heap heap = 0; heap < known.period->length; ++heap)
    letters.insert(*piles::kClassNames[known.values[known.period->preperiod + heap]]);
  return std::string(letters.begin(), letters.end());
}

void add_summary(Result& result, const NimValues& known, Heap heaps) {
  output::Record& fields = result.fields;
  const auto add_period = [&](const char* start, const char* length, const std::optional<Period>& period) {
    fields.append(start, period ? output::Value(period->preperiod) : output::Value());
    fields.append(length, period ? output::Value(period->length) : output::Value());
  };
  fields.reserve(8);
  fields.append("proved", known.period.has_value());
  add_period("preperiod", "period", known.period);
  fields.append("heaps", heaps);
  known.kind == ValueKind::outcome_class ? fields.append("ends_in", classes_in_period(known))
                                         : add_largest(fields, known.values);
  add_period("outcome_preperiod", "outcome_period", known.outcome_period);
}

Array array_by_heap(const NimValues& known, Heap heaps, std::string_view name, const RunControl& control) {
  constexpr const char* kNames[] = {"grundy", "class", "score"};  // by ValueKind
  const std::string own = kNames[static_cast<int>(known.kind)];
  if (name != own && name != "winner")
    throw InputError("this result has the arrays '{}' and 'winner', and no {}", own, io::in_quotes(name));
  Array array = empty_array(name, {heaps}, control);
  for (Heap heap = 0; heap < heaps; ++heap) {
    const std::int32_t value = number_of(known.at(heap));
    const bool first_wins = known.kind == ValueKind::outcome_class
                                ? (value & static_cast<int>(piles::OutcomeClass::left)) != 0
                                : value > 0;
    const piles::Winner winner = known.kind == ValueKind::score ? piles::winner_by_lead(value)
                                 : first_wins                   ? piles::Winner::first
                                                                : piles::Winner::second;
    array.numbers.push_back(name == own ? value : static_cast<int>(winner));
  }
  return array;
}

std::optional<SumSolution> solve_normal_sum(const HeapGame& game, const NimValues& known,
                                            const std::vector<Heap>& heaps) {
  const Heap largest = *std::ranges::max_element(heaps);
  if (!known.knows(largest)) {
    if (known.stop) return std::nullopt;
    throw InputError("--sum has the heap {}, but no period is proved by heap {}; raise --up-to", largest,
                     known.values.size() - 1);
  }
  return solve_sum(game, known, heaps);
}

void add_sum(Result& result, const std::optional<SumSolution>& solved) {
  for (const char* name : {"nim_sum", "winner", "winning_moves"}) result.fields.set(name, {});
  if (!solved) return;
  const SumSolution& solution = *solved;
  result.fields.set("nim_sum", solution.value);
  result.fields.set("winner", solution.value != 0 ? "first" : "second");
  result.fields.set("winning_moves", solution.winning_moves);
  if (solution.has_more_moves) {
    result.fields.set("more_winning_moves", true);
    result.messages.push_back(fmt::format("only {} of the winning moves are listed", kMaxWinningMoves));
  }
}

output::Document present_pile_grundy(const output::Record& fields, const NimValues& known) {
  output::Table table{.rows = {{}}, .upright = true};
  for (const output::Field& field : fields.fields()) {
    output::Value value = field.value;
    if (value.holds<output::List>() && value.list().size() > kMovesShown) {
      output::List shown(value.list().begin(), value.list().begin() + kMovesShown);
      shown.emplace_back("…");
      value = std::move(shown);
    }
    table.columns.push_back(field.name);
    std::ranges::replace(table.columns.back(), '_', ' ');
    table.rows[0].emplace_back(value);
  }
  std::string values = "Values from heap 0:";
  Heap heap = 0;
  for (; heap < kValuesShown && known.knows(heap); ++heap)
    values += " " + reports::value_cell(known, heap).text;
  return {table, output::Prose{values + (known.knows(heap) ? " …" : "")}};
}

// What was computed is always saved; only its extension by the period gives way to a stop.
void write_values(const std::string& path, const NimValues& known, Heap heaps, Result& result, Files& files) {
  const Heap computed = std::ssize(known.values);
  const auto write = [&](Heap count) {
    write_b_file(files.place_for(path, Files::content_of(result, count > 0)), result.notice(), 0, count,
                 [&](Heap heap) {
                   if (heap >= computed && heap % 65536 == 0) files.control().throw_if_stopped();
                   return number_of(known.at(heap));
                 });
  };
  try {
    write(heaps);
  } catch (const Stopped& stop) {
    result.stop(stop);
    result.missing.push_back(fmt::format("The list of values ends before heap {}.", computed));
    result.fields.set("heaps", computed);
    write(computed);
  }
}

Result run_pile_grundy(const Arguments& arguments, Files& files, const RunControl& control) {
  Result result;
  const std::optional<Heap> up_to = arguments.integer("up-to", 0, kMaxLastHeap);
  const std::vector<Heap> sum = heaps_of_sum(arguments);
  const auto [game, file_rules, file_text] = heap_game_from(arguments, files, result.rules);
  auto* const misere = arguments.has("misere") ? dynamic_cast<MisereGame*>(game.get()) : nullptr;
  if (!sum.empty() && game->kind() != ValueKind::nim_value)
    throw InputError(
        "--sum needs nim values, which a partizan or scoring game does not have; give 'pile solve' a pile "
        "for each heap");
  const reports::NimTask task{(misere != nullptr ? last_misere_heap : last_heap_wanted)(up_to, *game, sum),
                              sum};
  std::optional<NimCheckpoint> checkpoint;
  if (const auto [path, seconds] = read_checkpoint_options(arguments); !path.empty()) {
    files.lock(path);
    checkpoint.emplace(path, output::to_json(file_rules ? file_text : result.rules), seconds);
  }
  const auto values = std::make_shared<const NimValues>(
      compute_values(*game, task.last_heap, control, checkpoint ? &*checkpoint : nullptr));
  const NimValues& known = *values;

  // A list of values that was asked for goes on past the proof, by the period.
  const std::optional<std::string> b_file = arguments.text("values");
  const Heap heaps = b_file && up_to && known.period ? *up_to + 1 : std::ssize(known.values);
  add_summary(result, known, heaps);
  std::optional<SumSolution> solved;
  if (!sum.empty() && misere == nullptr)
    solved = solve_normal_sum(dynamic_cast<const HeapGame&>(*game), known, sum);
  if (!sum.empty() && misere != nullptr && !known.stop) solved = misere->solve_sum(sum, control);
  if (!sum.empty()) add_sum(result, solved);
  if (known.stop) {
    result.stop(known.stop->followed_by(
        fmt::format(" after {} heaps{}", heaps, checkpoint ? "; the same command goes on from there" : "")));
    result.missing = {
        fmt::format("The values of the heaps from {} to {} are missing, and no period is proved.", heaps,
                    task.last_heap)};
  } else if (!sum.empty() && !solved) {
    const Stopped stop = control.stop_or(piles::memory_stop(control, "stopped by the memory limit of {}"));
    result.stop(stop.followed_by(fmt::format(" after {} heaps, before the sum was solved", heaps)));
  }
  if (!sum.empty() && !solved) result.missing.emplace_back("The sum is not solved.");
  if (b_file) write_values(*b_file, known, heaps, result, files);
  result.make_document = [values](const Result& done, Reader) {
    return present_pile_grundy(done.fields, *values);
  };
  result.make_array = [values, count = up_to && known.period ? *up_to + 1 : heaps](std::string_view name,
                                                                                   const RunControl& own) {
    return array_by_heap(*values, count, name, own);
  };
  result.make_report = [values, task, written = file_rules](const Result& done, std::string_view name,
                                                            const RunControl&) {
    return name.empty()
               ? reports::nim_page(done.rules, heap_rules_html(done.rules, written.get()), task,
                                   std::get<output::Table>(present_pile_grundy(done.fields, *values).front()),
                                   *values, done.marked({}))
               : "";
  };
  if (const auto page = arguments.text("report"))
    files.write(*page, Files::content_of(result, heaps > 0), [&] { return result.report(); });
  return result;
}

}  // namespace

Command pile_grundy_command() {
  std::vector<Option> options = heap_game_options();
  options.insert(options.end(),
                 {{"up-to", "N",
                   "the last heap, unless a period is proved first (default: 2^25; 10000 where none can be; "
                   "40 for misère splits)"},
                  {"misere", "", "whoever cannot move wins"},
                  {"sum", "HEAPS", "solve these heaps played together, such as 7,12,30"},
                  {"values", "FILE", "write the values as an OEIS b-file", Role::output_file},
                  {"report", "FILE.html", "write a page with a plot of the values", Role::output_file},
                  checkpoint_option(),
                  checkpoint_every_option()});
  return {
      .name = "pile grundy",
      .summary = "Nim values, classes or scores of one heap, their periods, and sums of heaps",
      .positionals = {{"FILE", "", "a rule file with one pile", Role::input_file}},
      .options = std::move(options),
      .examples = {"bullpen pile grundy --octal 0.77", "bullpen pile grundy --subtract 2,5,7 --sum 7,12,30",
                   "bullpen pile grundy --named kayles --misere --sum 5,7,11",
                   "bullpen pile grundy --left 2,5 --right 1,6",
                   "bullpen pile grundy --subtract 5,7 --scoring",
                   "bullpen pile grundy --named grundy --up-to 100000"},
      .run = run_pile_grundy};
}

}  // namespace bullpen::commands
