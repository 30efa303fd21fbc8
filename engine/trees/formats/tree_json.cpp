#include <fmt/format.h>

#include "engine/trees/formats/tree_export.hpp"
#include "output/json.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

void append_node(std::string& text, const Game& game, const StrategyTree& node, std::size_t depth) {
  text += '{';
  if (depth > 0) text += fmt::format("\"reply\": \"{}\", ", game.feedback().text(node.after));
  text += fmt::format("\"guess\": {}, \"wins\": {}, \"branches\": [", output::to_json(game.text(node.guess)),
                      node.wins);
  for (const StrategyTree& branch : node.branches) {
    text += &branch == node.branches.data() ? "\n" : ",\n";
    text.append(depth + 1, ' ');
    append_node(text, game, branch, depth + 1);
  }
  text += "]}";
}

void read_node(const output::Value& node, Play& play, PathList& list) {
  if (play.guesses.size() == kMaxGuesses)
    throw InputError(fmt::format("it is over {} guesses deep", kMaxGuesses));
  play.guesses.push_back(node.at("guess").text());
  const output::Value* branches = node.record().find("branches");
  const bool leaf = branches == nullptr || branches->list().empty();
  // A leaf that does not win is listed too, so that the verifier gets to object to it.
  if (node.at("wins").flag() || leaf) {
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

}  // namespace

std::string tree_json_text(const Game& game, const StrategyTree& tree,
                           const std::vector<HeaderLine>& header) {
  output::Record lines;
  for (const HeaderLine& line : header) lines.set(line.key, line.value);
  std::string text =
      fmt::format("{{\"format\": \"bullpen tree\", \"version\": {}, \"header\": {}, \"tree\":\n",
                  kTreeFormatVersion, output::to_json(lines));
  append_node(text, game, tree, 0);
  return text + "}\n";
}

PathList parse_tree_json(std::string_view text, std::string_view source, const RunControl& control) {
  const output::Value file = output::parse_json(text, source, output::JsonKeys::names, &control);
  PathList list;
  try {
    if (const std::int64_t version = file.at("version").integer(); version != kTreeFormatVersion) {
      throw InputError(
          fmt::format("it has format {}, and this program reads format {}", version, kTreeFormatVersion));
    }
    if (const output::Value* header = file.record().find("header")) {
      for (const auto& [key, value] : header->record().fields()) list.header.push_back({key, value.text()});
    }
    Play play{};
    read_node(file.at("tree"), play, list);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} is no tree that can be read: {}; {}", source, error.what(), kTreeForms));
  }
  return list;
}

}  // namespace bullpen::engine
