#include "formats/trees/tree_file.hpp"

#include <algorithm>
#include <utility>

#include "formats/trees/selby_form.hpp"
#include "formats/trees/tree_export.hpp"
#include "formats/trees/written_replies.hpp"
#include "io/atomic_file.hpp"
#include "io/strings.hpp"
#include "io/text_file.hpp"
#include "io/unicode.hpp"
#include "output/graphviz.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

// The text from its first line that is neither blank nor a comment.
std::string_view past_comments(std::string_view text) {
  while ((text = io::trim(text)).starts_with('#')) text.remove_prefix(std::min(text.find('\n'), text.size()));
  return text;
}

TreeFile parse_any_form(std::string_view text, std::string_view source, const RunControl& control) {
  const std::string_view body = past_comments(text);
  const std::string_view comments = text.substr(0, body.empty() ? text.size() : body.data() - text.data());
  // Any sign may be a symbol of a game, so a path list that says what it is gets no second look.
  if (comments.find(kTreeSignature) == std::string::npos) {
    if (body.starts_with('{') || (source.ends_with(".json") && body.find('{') != std::string::npos))
      return {TreeForm::json, parse_tree_json(text, source, control)};
    if (starts_like_dot(body)) return {TreeForm::dot, parse_tree_dot(text, source, control)};
    if (starts_like_knuth_notation(body)) {
      return {TreeForm::knuth,
              {.header = parse_tree_header(comments, source)},
              parse_knuth_notation(text, source)};
    }
    if (starts_like_selby_form(body)) {
      PathList list = parse_selby_form(text, source);
      list.header = parse_tree_header(comments, source);
      return {TreeForm::selby, std::move(list)};
    }
  }
  return {TreeForm::path_list, parse_path_list(text, source, control)};
}

}  // namespace

TreeFile parse_tree_file(std::string_view text, std::string_view source, const RunControl& control) {
  TreeFile file = parse_any_form(text, source, control);
  file.source = source;
  if (file.form == TreeForm::path_list && text.find(kTreeSignature) == std::string::npos)
    file.unversioned_text = text;
  return file;
}

TreeFile read_tree_file(const std::string& path) {
  return parse_tree_file(io::read_text(path, kMaxTreeFileBytes, nullptr), path);
}

Verdict verify(const Game& game, const TreeFile& file, const RunControl& control) {
  const std::vector<Play>& plays = file.list.plays;
  if (file.knuth) {
    KnuthPlays spelled = spell_out(*file.knuth, game);
    if (!spelled.problems.empty()) return {std::nullopt, std::move(spelled.problems)};
    return verify(game, spelled.plays, "line", control);
  }
  if (file.form == TreeForm::dot || file.form == TreeForm::json)
    return verify(game, with_plain_replies(game, plays, control), "play", control);
  if (game.rules().table && !file.unversioned_text.empty())
    return verify(game, parse_path_list(file.unversioned_text, file.source, control, 2).plays, "line",
                  control);
  Verdict verdict = verify(game, plays, "line", control);
  if (verdict.tree || file.form != TreeForm::path_list || game.rules().table) return verdict;

  // Any text passes for a path list, until its cells are looked at.
  const std::vector<Play> sorted = with_replies_apart(game, plays, control);
  if (file.list.header_value("game") == nullptr && !look_like_plays(game, sorted))
    throw InputError("{} is no tree of {} in a known form; {}", file.source, game.rules().name(), kTreeForms);
  return verify(game, sorted, "line", control);
}

void save_tree(const std::string& path, const Game& game, const StrategyTree& tree,
               const std::vector<HeaderLine>& header, const RunControl& control) {
  const std::string name = io::fold_case(path);
  const bool is_picture = name.ends_with(".svg");
  const auto text_of = name.ends_with(".json")                                         ? tree_json_text
                       : name.ends_with(".dot") || name.ends_with(".gv") || is_picture ? tree_dot_text
                                                                                       : path_list_text;
  const std::string text = text_of(game, tree, header);
  if (text.size() > kMaxTreeFileBytes || std::cmp_greater(summarize(tree).total(), kMaxTreeGuesses)) {
    throw InputError("{} is not written: a tree of over {} or {} guesses in all could not be read back", path,
                     io::describe_bytes(kMaxTreeFileBytes), kMaxTreeGuesses);
  }
  io::write_file(path, is_picture ? output::draw_svg(text, control) : text);
}

}  // namespace bullpen::engine
