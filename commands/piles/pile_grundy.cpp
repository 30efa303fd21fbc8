#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "commands/command.hpp"
#include "commands/piles/heap_game_options.hpp"
#include "commands/piles/nim_page.hpp"
#include "io/atomic_file.hpp"
#include "io/strings.hpp"
#include "piles/nim/heap_sum.hpp"
#include "runtime/errors.hpp"

namespace bullpen::commands {
namespace {

using namespace piles::nim;
using Role = Option::Role;

constexpr Heap kDefaultWithProof = Heap{1} << 25;  // enough for 0.354
constexpr Heap kDefaultWithoutProof = 10'000;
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
      throw InputError(fmt::format("--sum takes up to {} heaps from 0 to 10^18, such as 7,12,30, not {}",
                                   kMaxSumHeaps, io::in_quotes(*text)));
    }
    heaps.push_back(*heap);
  }
  return heaps;
}

Heap last_heap_wanted(std::optional<Heap> up_to, const HeapGame& game, const std::vector<Heap>& sum) {
  const bool provable = game.theorem().has_value();
  if (sum.empty()) return up_to.value_or(provable ? kDefaultWithProof : kDefaultWithoutProof);
  const Heap largest = *std::max_element(sum.begin(), sum.end());
  if (!provable && largest > up_to.value_or(kMaxLastHeap)) {
    throw InputError(fmt::format("--sum has the heap {}, past {}, and this game has no provable period; {}",
                                 largest, up_to.value_or(kMaxLastHeap),
                                 up_to ? "raise --up-to" : "choose a smaller heap"));
  }
  return up_to.value_or(std::min(largest, provable ? kDefaultWithProof : kMaxLastHeap));
}

void add_summary(Result& result, const NimValues& known, Heap heaps) {
  const auto largest = std::max_element(known.values.begin(), known.values.end());
  const bool any = largest != known.values.end();
  const auto& period = known.period;
  output::Record& fields = result.fields;
  fields.reserve(6);
  fields.set("proved", period.has_value());
  fields.set("preperiod", period ? output::Value(period->preperiod) : output::Value());
  fields.set("period", period ? output::Value(period->length) : output::Value());
  fields.set("heaps", heaps);
  fields.set("max", any ? output::Value(*largest) : output::Value());
  fields.set("max_at", any ? output::Value(largest - known.values.begin()) : output::Value());
}

void add_sum(Result& result, const HeapGame& game, const NimValues& known, const std::vector<Heap>& heaps) {
  for (const char* name : {"nim_sum", "winner", "winning_moves"}) result.fields.set(name, {});
  const Heap largest = *std::max_element(heaps.begin(), heaps.end());
  if (!known.knows(largest)) {
    if (!known.stopped_by.empty()) return;
    throw InputError(fmt::format("--sum has the heap {}, but no period is proved by heap {}; raise --up-to",
                                 largest, known.values.size() - 1));
  }
  const SumSolution solution = solve_sum(game, known, heaps);
  result.fields.set("nim_sum", solution.value);
  result.fields.set("winner", solution.value != 0 ? "first" : "second");
  result.fields.set("winning_moves", solution.winning_moves);
  if (solution.has_more_moves) {
    result.fields.set("more_winning_moves", true);
    result.messages.push_back(fmt::format("only {} of the winning moves are listed", kMaxWinningMoves));
  }
}

output::Document present(const output::Record& fields, const NimValues& known) {
  output::Table table{.rows = {{}}, .upright = true};
  for (const output::Field& field : fields.fields()) {
    output::Value value = field.value;
    if (value.holds<output::List>() && value.list().size() > kMovesShown) {
      output::List shown(value.list().begin(), value.list().begin() + kMovesShown);
      shown.emplace_back("…");
      value = std::move(shown);
    }
    table.columns.push_back(field.name);
    std::replace(table.columns.back().begin(), table.columns.back().end(), '_', ' ');
    table.rows[0].emplace_back(value);
  }
  std::string values = "Values from heap 0:";
  Heap heap = 0;
  for (; heap < kValuesShown && known.knows(heap); ++heap) values += fmt::format(" {}", known.at(heap));
  return {table, output::Prose{values + (known.knows(heap) ? " …" : "")}};
}

// A line "heap value" for each of the first `heaps` heaps, as the OEIS takes them.
void write_b_file(const std::string& path, const NimValues& known, Heap heaps, const RunControl& control) {
  io::AtomicFile file(path);
  for (Heap heap = 0; heap < heaps; ++heap) {
    // What was computed is always saved; only its extension by the period gives way to a stop.
    if (heap >= std::ssize(known.values) && heap % 65536 == 0) control.throw_if_stopped();
    char line[48];
    char* end = std::to_chars(line, line + 20, heap).ptr;
    *end++ = ' ';
    end = std::to_chars(end, end + 20, known.at(heap)).ptr;
    *end++ = '\n';
    file.write({line, end});
  }
  file.commit();
}

Result run(const Arguments& arguments, Files& files, const RunControl& control) {
  Result result;
  const std::optional<Heap> up_to = arguments.integer("up-to", 0, kMaxLastHeap);
  const std::vector<Heap> sum = heaps_of_sum(arguments);
  const auto [game, file_rules] = heap_game_from(arguments, files, result.rules);
  const NimTask task{last_heap_wanted(up_to, *game, sum), sum};
  const auto values = std::make_shared<const NimValues>(compute_values(*game, task.last_heap, control));
  const NimValues& known = *values;

  // A list of values that was asked for goes on past the proof, by the period.
  const std::optional<std::string> b_file = arguments.text("values");
  const Heap heaps = b_file && up_to && known.period ? *up_to + 1 : std::ssize(known.values);
  add_summary(result, known, heaps);
  if (!sum.empty()) add_sum(result, *game, known, sum);
  if (!known.stopped_by.empty()) {
    result.stop(fmt::format("stopped by {} after {} heaps", known.stopped_by, heaps));
  }
  if (b_file) write_b_file(*b_file, known, heaps, control);
  result.make_document = [values](const Result& done, Reader) { return present(done.fields, *values); };
  result.make_report = [values, task, written = file_rules](const Result& done, std::string_view name,
                                                            const RunControl&) {
    return name.empty() ? nim_page(done.rules, heap_rules_html(done.rules, written.get()), task,
                                   std::get<output::Table>(done.document().front()), *values)
                        : "";
  };
  if (const auto page = arguments.text("report")) io::write_file(*page, result.report());
  return result;
}

}  // namespace

Command pile_grundy_command() {
  std::vector<Option> options = heap_game_options();
  options.insert(options.end(),
                 {{"up-to", "N",
                   "the last heap, unless a period is proved first (default: 2^25; 10000 where none can be)"},
                  {"sum", "HEAPS", "solve these heaps played together, such as 7,12,30"},
                  {"values", "FILE", "write the values as an OEIS b-file", Role::output_file},
                  {"report", "FILE.html", "write a page with a plot of the values", Role::output_file}});
  return {
      .name = "pile grundy",
      .summary = "Nim values of one heap, their period, and sums of heaps",
      .positionals = {{"FILE", "", "a rule file with one pile", Role::input_file}},
      .options = std::move(options),
      .examples = {"bullpen pile grundy --octal 0.77", "bullpen pile grundy --subtract 2,5,7 --sum 7,12,30",
                   "bullpen pile grundy --named grundy --up-to 100000"},
      .run = run};
}

}  // namespace bullpen::commands
