// A tree in any form is refused or found faulty, or else it covers every secret and survives both exports.
#include <cstdlib>

#include "formats/trees/tree_export.hpp"
#include "formats/trees/tree_file.hpp"
#include "io/text_file.hpp"
#include "runtime/errors.hpp"

using namespace bullpen;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  engine::TreeFile file;
  try {
    file =
        engine::parse_tree_file(io::decode_text({reinterpret_cast<const char*>(data), size}, "tree"), "tree");
  } catch (const InputError&) {
    return 0;
  }
  engine::Rules rules = engine::Rules::numeric("mastermind:2x3");
  if (file.form == engine::TreeForm::selby) rules.feedback_kind = engine::FeedbackKind::wordle;
  const engine::Game game(rules);
  engine::Verdict verdict;
  try {
    verdict = engine::verify(game, file);
  } catch (const InputError&) {
    return 0;
  }
  if (verdict.tree.has_value() != verdict.problems.empty()) std::abort();
  if (!verdict.tree) return 0;
  if (engine::summarize(*verdict.tree).secrets() != 9) std::abort();
  for (const auto text_of : {engine::tree_json_text, engine::tree_dot_text}) {
    const engine::TreeFile exported = engine::parse_tree_file(text_of(game, *verdict.tree, {}), "export");
    if (engine::verify(game, exported).tree != verdict.tree) std::abort();
  }
  return 0;
}
