// The lemmas and the conclusion. Every relabelling is checked here, as it is read (R5).
#include "checker.hpp"

namespace bullpen::checker {
namespace {

template <class List>
bool has_repeats(List list) {
  std::sort(list.begin(), list.end());
  return std::adjacent_find(list.begin(), list.end()) != list.end();
}

// In a numeric game, what this returns maps the pool of guesses onto itself and changes no split.
Relabelling read_relabelling(Reader& reader, const Game& game) {
  Relabelling map;
  while (map.source.size() < game.length)
    map.source.push_back(reader.number("a position", 1, static_cast<std::int64_t>(game.length)) - 1);
  map.symbol = read_symbols(reader, game, game.alphabet.size());
  if (has_repeats(map.source) || has_repeats(map.symbol))
    reader.reject("the relabelling is no permutation", Fault::false_step);
  if (const auto leader = game.forbidden_leader; leader && game.pool == "legal") {
    if (map.source[0] != 0 || map.symbol[static_cast<std::uint8_t>(*leader)] != *leader)
      reader.reject("the relabelling moves the first position or the symbol barred from it",
                    Fault::false_step);
  }
  return map;
}

// R5 in any other game: each guess must have an image that splits the images of the secrets alike.
void check_splits(const Reader& reader, const Game& game, const Relabelling& map, const Set& set,
                  const Set& images) {
  const Table& table = game.table;
  for (std::size_t column = 0; column < table.group_starts.back(); ++column) {
    const std::optional<Id> guess = game.find(map(game.codes[table.guess_at[column]]));
    bool agrees = guess && table.column_of[*guess] != kNoColumn;
    // By reply, the last secret that gave it. The splits are alike just if those are always the same.
    std::vector<std::size_t> last(table.reply_kinds.size()), last_image = last;
    for (std::size_t i = 0; i < set.size() && agrees; ++i) {
      agrees = std::exchange(last[table.reply(set[i], column)], i + 1) ==
               std::exchange(last_image[table.reply(images[i], table.column_of[*guess])], i + 1);
    }
    if (!agrees) reader.reject("the relabelling changes the game", Fault::false_step);
  }
}

Set image(const Reader& reader, const Game& game, const Relabelling& map, const Set& set) {
  Set result;
  for (const Id secret : set) {
    const std::optional<Id> id = game.find(map(game.codes[secret]));
    if (!id || !game.is_secret(*id))
      reader.reject("the image of " + game.text(game.codes[secret]) + " is no secret", Fault::false_step);
    result.push_back(*id);
  }
  if (game.is_listed()) check_splits(reader, game, map, set, result);
  std::sort(result.begin(), result.end());
  return result;
}

Cost read_bound(Reader& reader) {
  return reader.accept("infinite") ? kInfinite : reader.number("a bound", 0, kInfinite - 1);
}

// cases DEPTH BOUND SECRET... [; RELABELLING]...
Set read_cases(Reader& reader, const Game& game, Lemma& lemma) {
  lemma.by_cases = true;
  lemma.depth = reader.accept("any") ? kAnyDepth : static_cast<int>(reader.number("a depth", 1, kMaxSecrets));
  lemma.bound = read_bound(reader);
  Set set;
  bool symmetric = false;
  do {
    const std::optional<Id> id = game.find(read_symbols(reader, game, game.length));
    if (!id || !game.is_secret(*id)) reader.reject_word("a secret of the game");
    if (!set.empty() && *id <= set.back()) reader.reject_word("secrets in ascending order");
    set.push_back(*id);
    symmetric = reader.accept(";");
  } while (!symmetric && !reader.at_line_end());
  for (; symmetric; symmetric = reader.accept(";")) {
    reader.reserve(512 + game.alphabet.size());
    lemma.symmetries.push_back(read_relabelling(reader, game));
    if (image(reader, game, lemma.symmetries.back(), set) != set)
      reader.reject("a symmetry does not map the set onto itself", Fault::false_step);
  }
  return set;
}

}  // namespace

Code Relabelling::operator()(const Code& code) const {
  Code result = code;
  for (std::size_t i = 0; i < code.size(); ++i) result[i] = symbol[std::uint8_t(code[source[i]])];
  return result;
}

Proof read_proof(Reader& reader) {
  Proof proof{.game = read_game(reader)};
  const Game& game = proof.game;
  std::vector<std::int64_t> names;  // ascending, one for each lemma
  for (; !reader.accept("conclude"); reader.next_line()) {
    const std::int64_t name =
        reader.number("'conclude' or a lemma's number", names.empty() ? 1 : names.back() + 1, kInfinite);
    Lemma lemma{.line = reader.line()};
    Set set;
    if (reader.one_of({"cases", "relabel"}) == "cases") {
      set = read_cases(reader, game, lemma);
    } else {
      const std::int64_t cited = reader.number("a lemma's number", 1, kInfinite);
      const auto match = std::lower_bound(names.begin(), names.end(), cited);
      if (match == names.end() || *match != cited)
        reader.reject("there is no earlier lemma " + std::to_string(cited), Fault::false_step);
      const Lemma& original = proof.lemmas[match - names.begin()];
      set = image(reader, game, read_relabelling(reader, game), *original.set);
      lemma.depth = original.depth;
      lemma.bound = original.bound;
    }
    reader.reserve(384 + set.capacity() * sizeof(Id));
    const auto entry = proof.lemmas_about.try_emplace(std::move(set)).first;
    entry->second.push_back(proof.lemmas.size());
    lemma.set = &entry->first;
    proof.lemmas.push_back(std::move(lemma));
    names.push_back(name);
  }
  proof.bound = read_bound(reader);
  proof.last_line = reader.line();
  reader.next_line();
  if (!reader.at_file_end()) reader.reject("nothing may follow the conclusion");
  return proof;
}

}  // namespace bullpen::checker
