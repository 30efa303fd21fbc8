// A table or a file of attributes is refused, or else its names survive histories and every form of tree.
#include <cstdlib>

#include "engine/evaluator.hpp"
#include "formats/tables/table_file.hpp"
#include "formats/trees/tree_export.hpp"
#include "formats/trees/tree_file.hpp"
#include "io/text_file.hpp"
#include "runtime/errors.hpp"
#include "strategies/registry.hpp"

using namespace bullpen;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::optional<engine::Game> game;
  try {
    // The first line, if it holds a "=", is --compare.
    const std::string text = io::decode_text({reinterpret_cast<const char*>(data), size}, "table");
    const std::string first_line = text.substr(0, text.find('\n'));
    const bool compares = first_line.find("=o") != std::string::npos;
    engine::Rules rules = engine::Rules::from_table(
        compares
            ? engine::parse_attributes(text.substr(first_line.size()), "table", {.compare = first_line}).table
            : engine::parse_table(text, "table").table);
    rules.ending = static_cast<engine::Ending>(size % 2);
    game.emplace(rules);
  } catch (const InputError&) {
    return 0;
  }
  if (game->secrets().size() > 60) return 0;
  const RunControl control;
  const engine::StrategyTree tree = engine::evaluate(*strategies::find_strategy("simple").make({}),
                                                     engine::ResponseTable(*game, 0, control), control);
  for (const auto text_of : {engine::path_list_text, engine::tree_json_text, engine::tree_dot_text}) {
    if (engine::verify(*game, engine::parse_tree_file(text_of(*game, tree, {}), "tree")).tree != tree)
      std::abort();
  }
  engine::for_each_play(tree, [&](engine::CodeId /*secret*/, std::span<const engine::Turn> turns) {
    if (game->rules().has_wins()) turns = turns.first(turns.size() - 1);
    engine::Rules later = game->rules();
    later.history = game->history_text(turns);
    if (!std::ranges::equal(engine::Game(later).history(), turns)) std::abort();
  });
  return 0;
}
