// Any bytes are cut into games, in blocks of any size. Each is scored or has a fault, and what is scored adds
// up.
#include <cstdlib>

#include "io/text_file.hpp"
#include "runtime/errors.hpp"
#include "strategies/review/replay.hpp"

using namespace bullpen;

namespace {

std::vector<engine::Game> games() {
  engine::Rules hard = engine::Rules::from_words({"aab", "abb", "bab", "жab"}, {"bbb"});
  hard.feedback_kind = engine::FeedbackKind::wordle;
  hard.pool = engine::Pool::hard;
  engine::Rules jotto = engine::Rules::from_words({"ab", "ba", "cd"});
  jotto.feedback_kind = engine::FeedbackKind::jotto;
  const engine::Rules table = engine::Rules::from_table({{"1", "a b"}, {"x=1", "win"}, {"1", "win"}},
                                                        {"a", "b, \"c\"", "d"}, {"a", "q=?"});
  return {engine::Game(engine::Rules::numeric("bulls:2x4")), engine::Game(hard), engine::Game(jotto),
          engine::Game(table)};
}

std::vector<engine::LogEntry> entries_of(std::string_view bytes, std::size_t block) {
  std::vector<engine::LogEntry> entries;
  engine::LogCutter cutter;
  const io::LineVisitor visit = [&](std::string_view line, const char* fault) {
    fault != nullptr ? cutter.add_unreadable_line(fault, entries) : cutter.add_line(line, entries);
  };
  io::LineReader reader("log", "UTF-8", visit);
  for (std::size_t at = 0; at < bytes.size(); at += block) reader.add(bytes.substr(at, block));
  reader.finish();
  cutter.finish(entries);
  return entries;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  static const std::vector<engine::Game> all = games();
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  const std::vector<engine::LogEntry> entries = entries_of(bytes, size);
  if (!std::ranges::equal(entries, entries_of(bytes, 1 + size % 19), {}, &engine::LogEntry::line,
                          &engine::LogEntry::line))
    std::abort();
  for (const engine::Game& game : all) {
    strategies::Decisions decisions;
    std::vector<strategies::ReviewedGame> reviewed;
    for (const engine::LogEntry& entry : entries)
      reviewed.push_back(strategies::replay(game, entry, 1, &decisions));
    if (!decisions.judge(game, {})) std::abort();
    for (const strategies::ReviewedGame& own : reviewed) {
      for (const strategies::ReviewedMove& move : own.moves) {
        const bool adds_up =
            move.after ? *move.after >= 1 && move.after <= move.before : !move.problem.empty();
        if (!adds_up || (move.is_legal && move.verdict->regret.lower < 0)) std::abort();
      }
    }
  }
  return 0;
} catch (const InputError&) {
  return 0;
}
