#include "formats/words/weights.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <numbers>
#include <utility>

#include "formats/words/cells.hpp"
#include "formats/words/heading.hpp"
#include "formats/words/word_column.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

using Row = EntryTable::Row;
using Weights = std::map<CodeId, WrittenNumber>;

constexpr double kLeastWeight = 1e-300;  // a smaller power is raised to this, so that it does not become 0
constexpr std::string_view kScaleAdvice = "say what they are with --weight-scale log10, ln, log2 or linear";

// Most powers have no end of decimals, so they get as many as a double holds.
WrittenNumber power_of(WrittenNumber exponent, WeightScale scale) {
  constexpr int kSignificantDigits = std::numeric_limits<double>::max_digits10;
  const double base = scale == WeightScale::log10 ? 10 : scale == WeightScale::log2 ? 2 : std::numbers::e;
  const double value = std::clamp(std::pow(base, exponent.value), kLeastWeight, 1 / kLeastWeight);
  const int magnitude = static_cast<int>(std::floor(std::log10(value)));
  const bool is_exact = exponent.decimals == 0 && scale != WeightScale::ln && std::abs(exponent.value) < 300;
  return {value, std::max(0, is_exact ? static_cast<int>(-exponent.value) : kSignificantDigits - magnitude)};
}

class Reader {
 public:
  Reader(std::string_view text, std::string_view source, const Game& game, const WeightOptions& options,
         Notes& notes)
      : text_(text), source_(source), game_(game), options_(options), notes_(notes) {}

  Weights read(const RunControl& control) {
    choose_table(options_.column, control);
    const std::size_t keys = column_of_secrets();
    if (!game_.rules().table || !secret_in(cell_at(table_.rows.back(), keys)))
      drop_total(table_, keys, notes_);
    const std::size_t column =
        options_.column.empty() ? likeliest_column(keys) : wanted_column(options_.column, keys);
    if (!options_.scale && is_named(column, is_name_for_logarithms)) {
      throw InputError("{}: by their heading, the numbers of column {} may be logarithms; {}", source_,
                       column + 1, kScaleAdvice);
    }
    std::vector<std::string_view> cells;
    for (const Row& row : table_.rows) cells.emplace_back(cell_at(row, column));
    const char mark = options_.decimal_mark ? *options_.decimal_mark : decimal_mark(cells);

    Weights weights;
    std::size_t strangers = 0;
    std::size_t repeats = 0;
    for (const Row& row : table_.rows) {
      control.throw_if_stopped();
      const std::optional<CodeId> secret = secret_in(cell_at(row, keys));
      strangers += secret ? 0 : 1;
      // Even in a row that is passed over, a negative number shows that the others may be logarithms.
      if (!options_.scale && parse_number(cell_at(row, column), mark).value_or(WrittenNumber{}).value < 0) {
        refuse(row, keys,
               fmt::format("has the negative weight {}; if the numbers are logarithms, {}", row[column],
                           kScaleAdvice));
      }
      if (!secret || !std::ranges::binary_search(game_.secrets(), *secret)) continue;
      const WrittenNumber weight = weight_in(row, keys, column, mark);
      repeats += weights.contains(*secret) ? 1 : 0;
      WrittenNumber& sum = weights[*secret];
      sum = {sum.value + weight.value, std::max(sum.decimals, weight.decimals)};
    }
    if (repeats > 0) {
      notes_.add("added the weight of " + io::counted(repeats, "row", "rows") +
                 " to that of an earlier row for the same secret");
    }
    if (strangers > 0)
      notes_.add("passed over " +
                 io::counted(strangers, "entry that is no secret", "entries that are no secrets"));
    const auto is_percent = [](std::string_view cell) { return cell.ends_with('%'); };
    if (std::ranges::any_of(cells, is_percent) && !std::ranges::all_of(cells, is_percent))
      notes_.add("only some weights are percentages, and 1% was read as 0.01");
    return weights;
  }

 private:
  bool are_logarithms() const { return options_.scale.value_or(WeightScale::linear) != WeightScale::linear; }

  // An array or an object of pairs names its one column of numbers.
  bool is_named(std::size_t column, bool (*test)(std::string_view)) const {
    return test(cell_at(table_.heading, column)) || (width_ == 2 && test(table_.name));
  }

  char decimal_mark(const std::vector<std::string_view>& cells) {
    const auto [mark, doubtful, is_uniform] = decimal_mark_of(cells);
    if (mark || doubtful.empty() || table_.has_decimal_point) return mark.value_or('.');
    // No logarithm of a weight is in the thousands.
    if (is_uniform && are_logarithms()) return doubtful.find('.') != std::string::npos ? '.' : ',';
    const double by_point = parse_number(doubtful, '.')->value;
    // Beside a default weight, the size of the others matters too.
    if (!is_uniform || options_.default_weight.value_or(WrittenNumber{}).value > 0) {
      throw InputError("{}: {} is {} with --decimal-mark . and {} with --decimal-mark , so give one", source_,
                       io::in_quotes(doubtful), by_point, parse_number(doubtful, ',')->value);
    }
    notes_.add_with_option(fmt::format("{} was read as {}; --decimal-mark , gives the other reading",
                                       io::in_quotes(doubtful), by_point));
    return '.';
  }

  void choose_table(const std::string& wanted, const RunControl& control) {
    const Cells cells = game_.rules().table ? Cells::exact : Cells::clean;
    std::vector<EntryTable> tables = read_array_tables(text_, source_, control, cells);
    if (tables.empty()) tables.push_back(read_text_table(text_, Columns::with_numbers, control, cells));
    const auto width_of = [](const EntryTable& table) {
      std::size_t width = table.heading.size();
      for (const Row* row : sample_rows(table)) width = std::max(width, row->size());
      return width;
    };
    std::erase_if(tables, [&](const EntryTable& table) { return width_of(table) < 2; });
    if (tables.size() != 1) {
      throw InputError(
          "{} holds {} of secrets and weights; give each secret a line with its weight, such as \"{},5\"",
          source_, tables.empty() ? "no table" : "more than one table", game_.text(game_.secrets()[0]));
    }
    table_ = std::move(tables[0]);
    take_heading(table_, wanted, notes_);
    width_ = width_of(table_);
  }

  // Of the game before its history.
  std::optional<CodeId> secret_in(const std::string& cell) const {
    std::string text = cell;
    // A spreadsheet saves 0123 as 123.
    if (is_shortened(cell)) text.insert(0, game_.rules().length - cell.size(), '0');
    text = io::compose(text);
    const std::optional<CodeId> id =
        game_.source().find(game_.rules().table ? text : without_stress_marks(text));
    return id && game_.source().is_secret(*id) ? id : std::nullopt;
  }

  bool is_shortened(const std::string& cell) const {
    return !game_.rules().table && kind_of(cell) == CellKind::digits &&
           std::cmp_less(cell.size(), game_.rules().length);
  }

  // The one that names the most different secrets. A count that happens to spell one seldom has its length.
  std::size_t column_of_secrets() const {
    constexpr std::size_t kMostColumns = 16;
    std::size_t best = 0;
    std::tuple<bool, std::size_t, std::size_t> best_merit;
    for (std::size_t column = 0; column < std::min(width_, kMostColumns); ++column) {
      std::vector<bool> is_named(game_.id_count());
      std::size_t named = 0;
      std::size_t in_full = 0;
      for (const Row& row : table_.rows) {
        const std::optional<CodeId> secret = secret_in(cell_at(row, column));
        if (!secret || is_named[*secret]) continue;
        is_named[*secret] = true;
        ++named;
        in_full += is_shortened(row[column]) ? 0 : 1;
      }
      const std::tuple merit(named > 0 && is_name_for_words(cell_at(table_.heading, column)), named, in_full);
      if (merit <= best_merit) continue;
      best = column;
      best_merit = merit;
    }
    if (std::get<1>(best_merit) == 0)
      throw InputError("{} names no secret of this game, such as {}; check the file and the game", source_,
                       game_.text(game_.secrets()[0]));
    return best;
  }

  std::size_t likeliest_column(std::size_t keys) {
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < width_; ++column) {
      const auto is_number = [&](const Row& row) { return is_numeric(kind_of(cell_at(row, column))); };
      if (column != keys && (width_ == 2 || std::ranges::any_of(table_.rows, is_number)))
        columns.push_back(column);
    }
    const std::size_t with_numbers = columns.size();
    const auto is_called_weights = [&](std::size_t column) { return is_named(column, is_name_for_weights); };
    std::erase_if(columns, [&](std::size_t column) {
      if (is_named(column, is_name_for_row_numbers)) return true;
      return counts_rows(table_, column) && !is_called_weights(column) &&
             !is_named(column, is_name_for_logarithms);
    });
    if (columns.empty() && with_numbers > 0) {
      throw InputError(
          "{} holds ranks or row numbers, and no weights; if they are meant as weights, name "
          "their column with "
          "--weight-column: {}",
          source_, column_choices(table_, width_));
    }
    if (std::ranges::any_of(columns, is_called_weights))
      std::erase_if(columns, std::not_fn(is_called_weights));
    if (columns.size() != 1) {
      throw InputError("{} has {} of numbers; name that of the weights with --weight-column: {}", source_,
                       columns.empty() ? "no column" : "several columns", column_choices(table_, width_));
    }
    if (with_numbers > 1)
      notes_.add_with_option(
          fmt::format("read the weights in column {}; --weight-column picks another", columns[0] + 1));
    return columns[0];
  }

  std::size_t wanted_column(const std::string& wanted, std::size_t keys) const {
    const std::optional<std::size_t> column = place_of(wanted, table_.heading, width_);
    if (!column)
      throw InputError("{} has no column {}; give {}", source_, io::in_quotes(wanted),
                       column_choices(table_, width_));
    if (column == keys)
      throw InputError("--weight-column: column {} of {} holds the secrets", keys + 1, source_);
    return *column;
  }

  WrittenNumber weight_in(const Row& row, std::size_t keys, std::size_t column, char mark) const {
    const std::string& cell = cell_at(row, column);
    if (is_missing_value(cell)) refuse(row, keys, "has no weight; give it one, or remove the entry");
    const auto weight = parse_number(cell, mark);
    if (!weight) {
      refuse(
          row, keys,
          fmt::format("has the weight {}, which is no number such as 12 or 0{}5", io::in_quotes(cell), mark));
    }
    if (weight->value < 0 && !are_logarithms())
      refuse(row, keys, fmt::format("has the negative weight {}; the least is 0", cell));
    const bool is_too_wide = !table_.heading.empty() && row.size() > table_.heading.size();
    if (is_too_wide && is_numeric(kind_of(row[table_.heading.size()])))
      refuse(row, keys, "has more cells than the heading; put a number with a comma in quotes");
    return are_logarithms() ? power_of(*weight, *options_.scale) : *weight;
  }

  [[noreturn]] void refuse(const Row& row, std::size_t keys, const std::string& fault) const {
    std::ptrdiff_t line = row.line;
    // JSON is read without its lines, but there an entry stands in quotes.
    if (const std::size_t place = text_.rfind('"' + cell_at(row, keys) + '"');
        line == 0 && place != std::string::npos)
      line = 1 + std::ranges::count(text_.substr(0, place), '\n');
    throw InputError("{}{}: {} {}", source_, line == 0 ? "" : fmt::format(", line {}", line),
                     io::in_quotes(cell_at(row, keys)), fault);
  }

  std::string_view text_;
  std::string_view source_;
  const Game& game_;
  const WeightOptions& options_;
  Notes& notes_;
  EntryTable table_;
  std::size_t width_ = 0;
};

void fill_gaps(Weights& weights, const Game& game, const WeightOptions& options, std::string_view source,
               Notes& notes) {
  const std::size_t lacking = game.secrets().size() - weights.size();
  for (const CodeId secret : game.secrets()) {
    if (!options.default_weight && !weights.contains(secret)) {
      throw InputError(
          "{} has no weight for {}{}; mend that, or give --default-weight", source,
          io::in_quotes(game.text(secret)),
          lacking > 1 ? " and " + io::counted(lacking - 1, "other secret", "other secrets") : "");
    }
    if (options.default_weight) weights.emplace(secret, *options.default_weight);
  }
  if (lacking > 0) notes.add(io::counted(lacking, "secret has", "secrets have") + " the default weight");
}

}  // namespace

const std::vector<std::string>& weight_scale_names() {
  static const std::vector<std::string> names = {"linear", "log10", "ln", "log2"};
  return names;
}

WeightList parse_weights(std::string_view text, std::string_view source, const Game& game,
                         const WeightOptions& options, const RunControl& control) {
  WeightList list{std::vector<std::int64_t>(game.id_count())};
  Weights weights = Reader(text, source, game, options, list.notes).read(control);
  fill_gaps(weights, game, options, source, list.notes);

  long double sum = 0;
  for (const auto& [secret, weight] : weights) {
    sum += weight.value;
    list.decimals = std::max(list.decimals, weight.decimals);
  }
  if (sum > kMaxTotalWeight) {
    throw InputError(
        "the weights of {} add up to more than 1e15, which is too large for exact sums; divide them all",
        source);
  }
  if (sum > 0 && sum < kLeastWeight * options.most_scaled_sum) {
    throw InputError(
        "the weights of {} are too small to tell apart; multiply them all, or add to all the logarithms",
        source);
  }
  // Shares of 1 may add up to a trifle more, and should scale as if they did not.
  constexpr long double kTrifle = 1.001L;
  for (; list.decimals > 0 && sum * std::pow(10.0L, list.decimals) > options.most_scaled_sum * kTrifle;
       --list.decimals)
    list.is_rounded = true;
  const long double scale = std::pow(10.0L, list.decimals);
  for (const auto& [secret, weight] : weights)
    list.weights[secret] = weight.value == 0 ? 0 : std::max(1LL, std::llround(weight.value * scale));
  if (list.is_rounded)
    list.notes.add("the weights were rounded to " + io::counted(list.decimals, "decimal", "decimals"));
  return list;
}

}  // namespace bullpen::engine
