// Scores guesses, and fills the table of every reply.
#include "checker.hpp"

namespace bullpen::checker {
namespace {

// A pattern is the marks of a guess as a number in base 3, with the first position as its lowest digit.
using Pattern = std::uint32_t;
enum Mark : std::uint8_t { kB, kY, kG };
using Guesses = std::array<Lanes<char>, kMaxLength>;  // a block of them, position by position

VECTORISED Lanes<Pattern> score(const Code& secret, const Guesses& guesses) {
  std::array<Bytes, kMaxLength> marks;
  for (std::size_t at = 0; at < secret.size(); ++at) {
    for (std::size_t i = 0; i < kBlock; ++i) marks[at][i] = guesses[at][i] == secret[at] ? kG : kB;
  }
  // Each symbol of the secret that no G has used marks its leftmost unmarked copy in the guess.
  for (std::size_t own = 0; own < secret.size(); ++own) {
    Bytes unused;
    for (std::size_t i = 0; i < kBlock; ++i) unused[i] = marks[own][i] != kG;
    for (std::size_t at = 0; at < secret.size(); ++at) {
      for (std::size_t i = 0; i < kBlock; ++i) {
        const std::uint8_t is_cow = unused[i] & (marks[at][i] == kB) & (guesses[at][i] == secret[own]);
        marks[at][i] += is_cow * kY;
        unused[i] -= is_cow;
      }
    }
  }
  Lanes<Pattern> patterns{};
  for (std::size_t at = secret.size(); at-- > 0;) {
    for (std::size_t i = 0; i < kBlock; ++i) patterns[i] = 3 * patterns[i] + marks[at][i];
  }
  return patterns;
}

struct Reply {
  std::string text;
  std::size_t shared_symbols;
};

// A guess that is not the secret never gets the reply of one that is.
Reply reply_to(const Game& game, Pattern pattern) {
  std::string marks;
  for (; marks.size() < game.length; pattern /= 3) marks += "BYG"[pattern % 3];
  const std::size_t bulls = std::ranges::count(marks, 'G');
  const std::size_t cows = std::ranges::count(marks, 'Y');
  if (bulls == game.length) return {"win", bulls};
  if (game.feedback == "wordle") return {marks, bulls + cows};
  if (game.feedback == "jotto") return {std::to_string(bulls + cows), bulls + cows};
  if (game.feedback == "bulls") return {std::to_string(bulls), bulls + cows};
  return {std::to_string(bulls) + ',' + std::to_string(cows), bulls + cows};
}

// The guesses of a group get neighbouring columns. A group's name is its symbols in order.
void order_columns(const Game& game, Table& table) {
  // S4 needs replies that tell how many symbols are shared, and pays only where anagrams are many.
  const bool has_groups =
      !game.is_listed() && !game.ends_known && (game.feedback == "bulls-cows" || game.feedback == "jotto");
  std::vector<Code> names = has_groups ? game.codes : std::vector<Code>(game.codes.size());
  for (Code& name : names) std::ranges::sort(name);
  table.guess_at = table.column_of = table.group_of = std::vector<Id>(names.size());
  std::iota(table.guess_at.begin(), table.guess_at.end(), 0);
  std::ranges::sort(table.guess_at, {}, [&](Id guess) -> const Code& { return names[guess]; });
  for (Id column = 0; column < names.size(); ++column) {
    const Id guess = table.guess_at[column];
    if (column == 0 || names[guess] != names[table.guess_at[column - 1]])
      table.group_starts.push_back(column);
    table.column_of[guess] = column;
    table.group_of[guess] = table.group_starts.size() - 1;
  }
  table.group_starts.push_back(names.size());
  table.guess_at.resize(blocks_for(names.size()) * kBlock, Id{table.guess_at.back()});
}

// Numbers the replies as they are met, and returns them in that order.
std::vector<Reply> fill_replies(Reader& reader, const Game& game, Table& table) {
  const std::size_t width = table.guess_at.size();
  const bool is_wide = game.feedback == "wordle" && game.length > 5;  // no other has over 256 replies
  reader.reserve(game.secrets.size() * width * (is_wide ? 2 : 1));
  table.low_bytes.resize(game.codes.size());
  table.high_bytes.resize(is_wide ? game.codes.size() : 0);
  std::vector<Guesses> blocks(width / kBlock);
  for (std::size_t column = 0; column < width; ++column) {
    for (std::size_t i = 0; i < game.length; ++i)
      blocks[column / kBlock][i][column % kBlock] = game.codes[table.guess_at[column]][i];
  }
  constexpr std::uint16_t kNotMet = 65535;
  std::vector<std::uint16_t> number_of = {kNotMet};  // by pattern, so three times as many for each position
  for (std::size_t i = 0; i < game.length; ++i) number_of.resize(3 * number_of.size(), kNotMet);
  std::map<std::string, std::uint16_t> number_of_text = {{"win", 0}};
  std::vector<Reply> replies = {{"win", game.length}};
  const auto meet = [&](Pattern pattern) {
    const Reply reply = reply_to(game, pattern);
    const auto [entry, is_new] = number_of_text.try_emplace(reply.text, replies.size());
    if (is_new) replies.push_back(reply);
    if (replies.size() > kNotMet) reader.reject("the game has over 65535 replies", Fault::too_large);
    return number_of[pattern] = entry->second;
  };
  for (const Id secret : game.secrets) {
    table.low_bytes[secret].resize(blocks.size());
    if (is_wide) table.high_bytes[secret].resize(blocks.size());
    for (std::size_t block = 0; block < blocks.size(); ++block) {
      Lanes<Pattern> lanes = score(game.codes[secret], blocks[block]);
      for (Pattern& lane : lanes) lane = number_of[lane] == kNotMet ? meet(lane) : number_of[lane];
      std::ranges::copy(lanes, table.low_bytes[secret][block].begin());  // keeps the low byte of each
      for (std::size_t i = 0; is_wide && i < kBlock; ++i) table.high_bytes[secret][block][i] = lanes[i] / 256;
    }
  }
  return replies;
}

// How many symbols a secret and a guess share depends only on their groups.
void fill_shared_symbols(Reader& reader, const Game& game, const std::vector<Reply>& replies, Table& table) {
  const std::size_t groups = table.group_starts.size() - 1;
  table.shared_symbols.resize(groups);
  for (const Id secret : game.secrets) {
    Table::Row& row = table.shared_symbols[table.group_of[secret]];
    if (!row.empty()) continue;
    reader.reserve(blocks_for(groups) * kBlock);
    row.resize(blocks_for(groups));
    for (std::size_t i = 0; i < row.size() * kBlock; ++i) {  // copies of the last group fill the last block
      const std::size_t column = table.group_starts[std::min(i, groups - 1)];
      row[i / kBlock][i % kBlock] = replies[table.reply(secret, column)].shared_symbols;
    }
  }
  table.shared_kinds.resize(game.length + 1);
  table.shared_kinds[game.length].wins = 1;
  for (std::size_t i = 1; i < replies.size(); ++i) ++table.shared_kinds[replies[i].shared_symbols].replies;
}

}  // namespace

bool gives(const Game& game, const Code& secret, const Code& guess, const std::string& reply) {
  if (game.family == "table") {
    const auto& [numbers, cells] = game.columns.at(guess);
    const std::size_t row = std::ranges::lower_bound(game.words, secret) - game.words.begin();
    return numbers.contains(reply) && numbers.at(reply) == cells[row];
  }
  Guesses block{};
  for (std::size_t i = 0; i < game.length; ++i) block[i][0] = guess[i];
  return reply_to(game, score(secret, block)[0]).text == reply;
}

Table make_table(Reader& reader, const Game& game) {
  Table table;
  order_columns(game, table);
  const std::vector<Reply> replies = fill_replies(reader, game, table);
  table.reply_kinds.resize(replies.size(), {.replies = 1});
  table.reply_kinds[0] = {.wins = 1};
  if (table.group_starts.size() > 2) fill_shared_symbols(reader, game, replies, table);
  return table;
}

}  // namespace bullpen::checker
