#include <memory>

#include "commands/pages.hpp"
#include "commands/piles/pile_options.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "piles/phrase.hpp"
#include "piles/solve.hpp"
#include "piles/wording/tree_views.hpp"

namespace bullpen::commands {
namespace {

constexpr piles::TreeSettings kData;
constexpr piles::TreeSettings kReadable{.max_depth = 40, .max_nodes = 300};
constexpr std::size_t kMostDrawnNodes = 3000;

// "tree.svg" for a path that ends in .svg, and so on.
std::string report_name(const std::string& path) {
  if (names_a_page(path)) return "tree.html";
  for (const std::string ending : {".svg", ".dot", ".txt"}) {
    if (io::fold_case(path).ends_with(ending)) return "tree" + ending;
  }
  throw InputError("--out {} has no known ending; use .svg, .html, .dot or .txt", io::in_quotes(path));
}

std::string report(const piles::TreeViews& views, std::string_view name) {
  if (name == "tree.svg") return views.svg();
  if (name == "tree.dot") return views.dot();
  if (name == "tree.txt") return output::to_aligned_text(views.document());
  return name.empty() || name == "tree.html" ? views.html() : "";
}

piles::Position only_start(const piles::Starts& starts, const RunControl& control) {
  starts.require_any(control);
  std::int64_t count = 0;
  starts.for_each_run(control, [&](const piles::StartRun& run) { return (count += run.length) < 2; });
  if (count > 1)
    throw InputError("a tree has one start, and this game has many; choose one, as in --start 9");
  return starts.sorted(control, sizeof(piles::Start)).front().copy_position();
}

output::List play_fields(const piles::Game& game, const piles::Tree& tree) {
  output::List plays;
  for (const std::vector<std::size_t>& play : tree.plays()) {
    output::List positions;
    for (const std::size_t node : play) positions.push_back(game.position_value(tree.nodes[node].position));
    plays.emplace_back(std::move(positions));
  }
  return plays;
}

Result run_pile_tree(const Arguments& arguments, Files& files, const RunControl& control) {
  const piles::Language language = language_from(arguments);
  const std::optional<std::int64_t> depth = arguments.integer("depth", 0, kData.max_depth);
  const std::optional<std::string> path = arguments.text("out");
  const std::string form = path ? report_name(*path) : "";
  const PileProblem problem(arguments, files);
  const piles::Game& game = *problem.game();
  const piles::Position start = only_start(problem.starts(), control);
  const auto solution = piles::solve(game, start, control, max_positions_from(arguments));

  const auto build = [&](piles::TreeSettings limits) {
    limits.is_full = arguments.has("full");
    return piles::build_tree(*solution, start, limits);
  };
  // Scripts get as much as is safe; people get as much as they can read, unless they ask for a depth.
  const int max_depth = static_cast<int>(depth.value_or(kData.max_depth));
  piles::Tree data = build({.max_depth = max_depth});
  const auto shown = std::make_shared<const piles::Tree>(
      build(depth ? piles::TreeSettings{.max_depth = max_depth, .max_nodes = kMostDrawnNodes} : kReadable));

  Result result{.rules = problem.description()};
  result.fields = {{"winner", to_string(data.outcome.winner)},
                   {"plies", data.outcome.winner < piles::Winner::draw ? output::Value(data.outcome.plies)
                                                                       : output::Value()},
                   {"plays", play_fields(game, data)},
                   {"cut_at_depth", data.cut_depth},
                   {"note", piles::TreeViews(game, data, language).cut_note()}};
  note_search(result, *solution, data.outcome.winner != piles::Winner::unknown);
  const auto& rules = problem.game();
  if (result.partial) {
    result.missing = {piles::phrase(language, "The winner and the winning strategy are missing.",
                                    "Победитель и выигрышная стратегия не найдены.")};
  }
  result.make_report = [=, origin = page_origin("pile tree", arguments)](
                           const Result& done, std::string_view name, const RunControl&) {
    return report({*rules, *shown, language, done.marked(origin)}, name);
  };
  if (path) files.write(*path, Files::content_of(result, false), [&] { return result.report(form); });
  result.make_document = [=, whole = std::move(data)](const Result&, Reader reader) {
    if (reader == Reader::program)
      return output::Document{piles::TreeViews(*rules, whole, language).table(true)};
    return piles::TreeViews(*rules, *shown, language).document();
  };
  return result;
}

}  // namespace

Command pile_tree_command() {
  std::vector<Option> options = {
      {"full", "", "show all plays, not just the winning strategy"},
      {"depth", "PLIES", "cut the tree here (default: where it gets too large to read)"},
      {"out", "FILE", "also write it as .svg, .html, .dot or .txt", Option::Role::output_file}};
  for (Option& option : pile_rule_options()) options.push_back(std::move(option));
  options.push_back(letters_option());
  return {.name = "pile tree",
          .summary = "Draw the winning strategy from one start",
          .positionals = {rule_file_positional()},
          .options = std::move(options),
          .examples = {"bullpen pile tree overshoot --start 9",
                       "bullpen pile tree exam-two-piles --start 7,30 --lang ru"},
          .run = run_pile_tree};
}

}  // namespace bullpen::commands
