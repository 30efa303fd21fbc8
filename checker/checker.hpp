// The proof checker. docs/proofs.md specifies the format and proves what comments cite as R1-R7 and S1-S5.
// It needs only the standard library and zlib:  c++ -std=c++20 -O3 -pthread checker/*.cpp -lz
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <numeric>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

// Only for speed: g++ adds a copy for processors with AVX2, and keeps loops in a form that it vectorises.
#define PLAIN_LOOPS optimize("no-loop-unroll-and-jam", "no-tree-loop-distribute-patterns")
#if defined(__clang__)
#define VECTORISED
#elif defined(__x86_64__) && defined(__GLIBC__)
#define VECTORISED __attribute__((PLAIN_LOOPS, target_clones("avx2", "default")))
#else
#define VECTORISED __attribute__((PLAIN_LOOPS))
#endif

namespace bullpen::checker {

using Code = std::string;     // for each position, its symbol's index in the alphabet
using Id = std::uint32_t;     // a code's index in Game::codes
using Set = std::vector<Id>;  // secrets, ascending
using Cost = std::int64_t;

inline constexpr std::size_t kMaxLength = 15;
inline constexpr std::size_t kMaxLineBytes = 1 << 26;
inline constexpr std::size_t kMaxCodes = 1 << 22;
inline constexpr Id kNoColumn = kMaxCodes;
inline constexpr int kMaxSecrets = 65535;
// A best strategy never needs more guesses than there are secrets, and one for a fixed first guess.
inline constexpr int kAnyDepth = 1 << 20;
// The cost where there is no strategy. It exceeds kMaxSecrets * kAnyDepth, and its sums do not overflow.
inline constexpr Cost kInfinite = Cost{1} << 40;

// A block of guesses is worked on side by side, each in a lane, in loops that the compiler vectorises.
inline constexpr std::size_t kBlock = 64;
template <class Number>
struct alignas(kBlock) Lanes : std::array<Number, kBlock> {};
using Bytes = Lanes<std::uint8_t>;
inline std::size_t blocks_for(std::size_t columns) { return (columns + kBlock - 1) / kBlock; }

inline std::uint64_t fnv1a(const std::string& text, std::uint64_t hash = 0xCBF29CE484222325) {
  for (const unsigned char byte : text) hash = (hash ^ byte) * 0x100000001B3;
  return hash;
}

enum class Fault { false_step = 1, malformed = 2, too_large = 3 };  // the exit codes

struct Rejection : std::runtime_error {
  Rejection(Fault cause, std::int64_t line, const std::string& text)
      : std::runtime_error("line " + std::to_string(line) + ": " + text), fault(cause) {}
  Fault fault;
};

// Hands out the words of a proof, line by line, and keeps the account of memory.
class Reader {
 public:
  // `next_byte` returns -1 at the end, and anything lower if the file is damaged.
  Reader(std::function<int()> next_byte, std::int64_t memory_bytes);

  void next_line();  // the present one must be used up
  std::int64_t line() const { return line_; }
  bool at_line_end() const { return at_ == words_.size(); }
  bool at_file_end() const { return words_.empty(); }

  bool accept(const std::string& word);  // takes the next word if it is this one
  void expect(const std::string& word) { one_of({word}); }
  std::string word(const std::string& what);
  std::string one_of(const std::vector<std::string>& words);
  std::int64_t number(const std::string& what, std::int64_t least, std::int64_t most);

  void reserve(std::size_t bytes);
  [[noreturn]] void reject(const std::string& text, Fault fault = Fault::malformed) const;
  [[noreturn]] void reject_word(const std::string& wanted) const;  // the one taken last

 private:
  bool read_line(std::string& text);

  std::function<int()> next_byte_;
  std::int64_t memory_left_;
  std::int64_t line_ = 0;
  std::vector<std::string> words_;
  std::size_t at_ = 0;
};

// The secrets with the same entry in a column of a table. A guess that the column stands for wins for at most
// `wins` of them, and gives the others at most `replies` different replies.
struct Kind {
  std::size_t wins = 0, replies = 0;
};

// Every reply, as a number. A row is a secret and a column a guess.
struct Table {
  using Row = std::vector<Bytes>;
  std::vector<Id> guess_at;       // by column; copies of the last guess fill the last block
  std::vector<Id> column_of;      // by guess; kNoColumn for a secret that is none
  std::vector<Row> low_bytes;     // by secret
  std::vector<Row> high_bytes;    // likewise, but only in a game that may have over 256 replies
  std::vector<Kind> reply_kinds;  // by reply; the win is 0

  // S4: a group is the guesses that are anagrams of one another. Where that is of no use, all guesses make
  // one group, and shared_symbols and shared_kinds are empty.
  std::vector<std::size_t> group_starts;  // each group's first column, and then the end of the last
  std::vector<Id> group_of;               // by code
  std::vector<Row> shared_symbols;        // by the secret's group, with a column for each group
  std::vector<Kind> shared_kinds;         // by the number of shared symbols

  std::size_t reply(Id secret, std::size_t column) const {
    const auto byte = [&](const Row& row) { return row[column / kBlock][column % kBlock]; };
    return byte(low_bytes[secret]) + (high_bytes.empty() ? 0 : 256 * byte(high_bytes[secret]));
  }
};

// A guess of a game that is given as a table. It numbers its own replies, from 1.
struct Column {
  std::map<std::string, std::uint16_t> numbers;
  std::vector<std::uint16_t> cells;  // in the order of Game::words; 0 is the win
};

struct Game {
  // As the header states them.
  std::string family, feedback = "table", pool;
  std::size_t length = 0;
  std::vector<std::string> alphabet;
  std::optional<char> forbidden_leader;
  bool ends_known = false;
  std::vector<Code> words;  // the secrets of a word list or a table, before the clues
  std::map<Code, Column> columns;
  std::map<Code, std::string> names;
  std::uint64_t fingerprint = 0;  // of a table
  std::vector<std::pair<Code, std::string>> clues;
  std::optional<Id> first;
  int depth = kAnyDepth;

  std::vector<Code> codes;  // every guess and secret, ascending
  Set secrets;              // those that fit the clues
  bool repeats = false;     // whether a numeric game has guesses with a repeated symbol
  Table table;

  std::optional<Id> find(const Code& code) const;
  bool is_secret(Id id) const { return !table.low_bytes[id].empty(); }
  bool is_listed() const { return family == "words" || family == "table"; }
  bool has_wins() const { return family != "table" || !ends_known; }
  std::string text(const Code& code) const;  // or its name, in a table
};

Game read_game(Reader& reader);
bool gives(const Game& game, const Code& secret, const Code& guess, const std::string& reply);
void read_table(Reader& reader, Game& game);
Table table_of_columns(Reader& reader, const Game& game);
Table make_table(Reader& reader, const Game& game);
Code read_symbols(Reader& reader, const Game& game, std::size_t count);

struct Relabelling {
  std::vector<std::size_t> source;  // for each position of the image, the one that it comes from
  Code symbol;                      // each symbol's image
  Code operator()(const Code& code) const;
};

// "Finding every secret of `set` within `depth` guesses takes a total of at least `bound`."
struct Lemma {
  std::int64_t line;
  const Set* set;
  int depth;
  Cost bound;
  bool by_cases;                        // otherwise it is a relabelled lemma, which reading has checked
  std::vector<Relabelling> symmetries;  // reading has checked that each maps the set onto itself
};

// The hash only finds a set, which is then compared member by member.
struct SetHash {
  std::size_t operator()(const Set& set) const {
    return std::accumulate(set.begin(), set.end(), set.size(), [](auto h, Id id) { return h * 65599 + id; });
  }
};

struct Proof {
  Game game;
  std::vector<Lemma> lemmas;
  std::unordered_map<Set, std::vector<std::size_t>, SetHash> lemmas_about;  // owns the lemmas' sets
  Cost bound = 0;  // what the last line claims for the game
  std::int64_t last_line = 0;
};

// Both throw a Rejection. A proof that passes both is correct.
Proof read_proof(Reader& reader);
void check_bounds(const Proof& proof, int threads);

// The game and what the proof claims of it, in words.
std::string statement(const Proof& proof);

}  // namespace bullpen::checker
