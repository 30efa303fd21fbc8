#include <fmt/format.h>

#include <utility>

#include "formats/trees/tree_export.hpp"
#include "io/strings.hpp"
#include "output/json.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

void append_node(std::string& text, const Game& game, const StrategyTree& node, std::size_t depth) {
  text += '{';
  if (depth > 0) text += fmt::format("\"reply\": {}, ", output::to_json(game.reply_text(node.after)));
  const auto name = [&](CodeId id) { return game.rules().as_stored(game.text(id)); };
  if (node.is_known) {
    text += fmt::format("\"secrets\": {}}}", output::to_json(io::texts_of(node.known_secrets(), name)));
    return;
  }
  text += fmt::format("\"guess\": {}, ", output::to_json(name(node.guess)));
  if (game.rules().ending == Ending::named) text += fmt::format("\"wins\": {}, ", node.wins);
  text += "\"branches\": [";
  for_each_branch(game, node, [&](const StrategyTree& branch) {
    text += text.back() == '[' ? "\n" : ",\n";
    text.append(depth + 1, ' ');
    append_node(text, game, branch, depth + 1);
  });
  text += "]}";
}

void read_node(const output::Value& node, Play& play, PathList& list) {
  if (const output::Value* secrets = node.record().find("secrets")) {
    for (const output::Value& secret : secrets->list()) list.add_known(play, secret.text());
    return;
  }
  if (play.guesses.size() == kMaxGuesses) throw InputError("it is over {} guesses deep", kMaxGuesses);
  play.guesses.push_back(node.at("guess").text());
  const output::Value* branches = node.record().find("branches");
  const bool leaf = branches == nullptr || branches->list().empty();
  // A leaf that does not win is listed too, so that the verifier gets to object to it.
  if (const output::Value* wins = node.record().find("wins"); (wins != nullptr && wins->flag()) || leaf) {
    ++play.line;
    list.add(play, fmt::format("play {}", play.line));
  }
  for (std::size_t i = 0; !leaf && i < branches->list().size(); ++i) {
    play.replies.push_back(branches->list()[i].at("reply").text());
    read_node(branches->list()[i], play, list);
    play.replies.pop_back();
  }
  play.guesses.pop_back();
}

// Other programs write a last guess as text, and any other as {"guess": G, "map": {REPLY: NODE, …}}. The map
// may have any name, and may or may not list the winning reply.
void read_foreign_node(const output::Value& node, Play& play, PathList& list) {
  static const output::Record kNoBranches;
  const bool is_text = node.holds<std::string>();
  const std::string& guess = (is_text ? node : node.at("guess")).text();
  const output::Record* branches = &kNoBranches;
  for (const auto& [name, value] : (is_text ? kNoBranches : node.record()).fields()) {
    if (!value.holds<output::Record>()) continue;
    if (std::exchange(branches, &value.record()) != &kNoBranches)
      throw InputError(io::in_quotes(guess) + " has more than one object that could hold its branches");
  }
  if (play.guesses.size() == kMaxGuesses) throw InputError("it is over {} guesses deep", kMaxGuesses);
  play.guesses.push_back(guess);
  ++play.line;
  play.may_go_on = !branches->fields().empty();
  list.add(play, fmt::format("play {}", play.line));
  for (const auto& [reply, branch] : branches->fields()) {
    play.replies.push_back(reply);
    if (!branch.is_null()) read_foreign_node(branch, play, list);
    play.replies.pop_back();
  }
  play.guesses.pop_back();
}

}  // namespace

std::string tree_json_text(const Game& game, const StrategyTree& tree,
                           const std::vector<HeaderLine>& header) {
  output::Record lines;
  for (const HeaderLine& line : header) lines.set(line.key, line.value);
  std::string text =
      fmt::format("{{\"format\": \"bullpen tree\", \"version\": {}, \"header\": {}, \"tree\":\n",
                  tree_version(game), output::to_json(lines));
  append_node(text, game, tree, 0);
  return text + "}\n";
}

PathList parse_tree_json(std::string_view text, std::string_view source, const RunControl& control) {
  const output::Value file = output::parse_json(text, source, output::JsonKeys::names, &control);
  PathList list;
  try {
    Play play{};
    if (file.record().find("guess") != nullptr) {
      read_foreign_node(file, play, list);
      return list;
    }
    if (const std::int64_t version = file.at("version").integer();
        version < 1 || version > kTreeFormatVersion)
      throw InputError("it has format {}, and this program reads up to format {}", version,
                       kTreeFormatVersion);
    if (const output::Value* header = file.record().find("header")) {
      for (const auto& [key, value] : header->record().fields()) list.header.push_back({key, value.text()});
    }
    read_node(file.at("tree"), play, list);
  } catch (const InputError& error) {
    throw InputError("{} is no tree that can be read: {}; {}", source, error.what(), kTreeForms);
  }
  return list;
}

}  // namespace bullpen::engine
