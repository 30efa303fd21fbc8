// A game that is given as a table of replies.
#include "checker.hpp"

namespace bullpen::checker {

// A word's factor in the fingerprint, once its escapes are undone.
static std::uint64_t factor_of(std::string word) {
  for (const auto& [escape, sign] : {std::pair{"%00", ""}, {"%20", " "}, {"%23", "#"}, {"%25", "%"}}) {
    for (std::size_t at = 0; (at = word.find(escape, at)) != std::string::npos;) word.replace(at++, 3, sign);
  }
  std::uint64_t hash = fnv1a(word) + 0x9E3779B97F4A7C15;
  hash = (hash ^ hash >> 30) * 0xBF58476D1CE4E5B9;
  hash = (hash ^ hash >> 27) * 0x94D049BB133111EB;
  return (hash ^ hash >> 31) | 1;
}

void read_table(Reader& reader, Game& game) {
  // A code and a name always come together, so the guess that wins on a secret is the one of its name.
  std::map<std::string, Code> code_of;
  const auto read_code = [&] {
    Code code = read_symbols(reader, game, game.length);
    const std::string name = reader.word("a name");
    reader.reserve(1024 + 2 * name.size() + 2 * game.words.size());
    const bool is_own = code_of.emplace(name, code).first->second == code;
    if (!is_own || game.names.emplace(code, name).first->second != name) reader.reject_word("its own name");
    return code;
  };
  std::vector<std::uint64_t> factors;
  for (; reader.accept("secret"); reader.next_line()) {
    const Code code = read_code();
    if (game.words.size() == kMaxSecrets || (!game.words.empty() && code <= game.words.back()))
      reader.reject("a table has up to 65535 secrets, in ascending order");
    factors.push_back(factor_of(game.names[game.words.emplace_back(code)]));
  }
  const auto add_reply = [&](const Code& guess, Column& column, const std::string& reply) {
    const bool wins = game.has_wins() && game.words[column.cells.size()] == guess;
    if (!wins && column.numbers.try_emplace(reply, column.numbers.size() + 1).second)
      reader.reserve(96 + reply.size());
    column.cells.push_back(wins ? 0 : column.numbers[reply]);
  };
  for (; reader.accept("column"); reader.next_line()) {
    const auto [entry, is_new] = game.columns.try_emplace(read_code());
    if (!is_new) reader.reject_word("a guess that has no column yet");
    const std::uint64_t of_guess = factor_of(game.names[entry->first]);
    for (const std::uint64_t of_secret : factors) {
      const std::string reply = reader.word("a reply");
      add_reply(entry->first, entry->second, reply);
      game.fingerprint += of_secret * of_guess * factor_of(reply);
    }
  }
  for (const auto& [code, name] : game.names) {
    game.codes.push_back(code);
    while (game.has_wins() && game.columns[code].cells.size() < factors.size())
      add_reply(code, game.columns[code], "no");
  }
  if (game.columns.empty() || game.codes.size() > kMaxCodes) reader.reject("too few or too many guesses");
}

Table table_of_columns(Reader& reader, const Game& game) {
  Table table{.column_of = std::vector(game.codes.size(), kNoColumn),
              .group_starts = {0, game.columns.size()}};
  std::size_t most = 0;
  std::vector<const Column*> columns;
  for (const auto& [code, column] : game.columns) {
    most = std::max(most, column.numbers.size());
    table.column_of[table.guess_at.emplace_back(game.find(code).value())] = columns.size();
    columns.push_back(&column);
  }
  table.reply_kinds.resize(most + 1, {.replies = 1});
  table.reply_kinds[0] = {.wins = 1};
  table.guess_at.resize(blocks_for(columns.size()) * kBlock, Id{table.guess_at.back()});
  columns.resize(table.guess_at.size(), &game.columns.rbegin()->second);
  if (game.first && table.column_of[*game.first] == kNoColumn) reader.reject("the first guess has no column");
  table.low_bytes.resize(game.codes.size());
  table.high_bytes.resize(most < 256 ? 0 : game.codes.size());
  for (const Id secret : game.secrets) {
    reader.reserve(2 * columns.size());
    const std::size_t row = std::ranges::lower_bound(game.words, game.codes[secret]) - game.words.begin();
    for (int shift = 0; shift <= (most < 256 ? 0 : 8); shift += 8) {
      Table::Row& bytes = (shift == 0 ? table.low_bytes : table.high_bytes)[secret] =
          Table::Row(columns.size() / kBlock);
      for (std::size_t i = 0; i < columns.size(); ++i)
        bytes[i / kBlock][i % kBlock] = columns[i]->cells[row] >> shift;
    }
  }
  return table;
}

}  // namespace bullpen::checker
