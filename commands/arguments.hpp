#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "output/document.hpp"

namespace bullpen::engine {
class ReplyTable;
}
namespace bullpen::strategies {
struct StrategyEntry;
}

namespace bullpen::commands {

struct OpenGame;

// The options of one run of a command, still as text. Each reader throws an InputError that names the option.
class Arguments {
 public:
  struct Entry {
    std::string name;   // without dashes; a positional argument goes by its name in capitals
    std::string value;  // empty for a switch

    bool operator==(const Entry&) const = default;
  };

  Arguments() = default;
  Arguments(std::initializer_list<Entry> given) : entries(given) {}

  std::vector<Entry> entries;  // in the order given
  // The bytes of input files that are held in memory, by name. Wherever an option names one, no file is
  // opened.
  std::map<std::string, std::string> in_memory;
  // A table of the caller's own, which the value kOwnTable of "table" stands for.
  static constexpr std::string_view kOwnTable = "(table)";
  std::shared_ptr<const engine::ReplyTable> own_table;
  // Strategies of the caller's own, by the value of "strategy" that stands for each.
  std::map<std::string, std::shared_ptr<const strategies::StrategyEntry>, std::less<>> own_strategies;
  // From open_game. Its options serve where these give none.
  std::shared_ptr<const OpenGame> game;
  // A front end that prints may give the one of these that suits its format. A command whose rows may outgrow
  // the memory then hands them over in pieces as they are made, and leaves them out of its result: as its
  // table for programs, as that for a person, or as items of the list that is its first field.
  std::function<void(output::Table)> take_rows;
  std::function<void(output::Table)> show_rows;
  std::function<void(const output::Record& rules, std::string_view field, const output::List&)> take_items;

  // Gives an option such as "words" or "guess-words" a list that is held in memory.
  void add_words(const std::string& option, const std::vector<std::string>& words);
  // Gives "table" one that is made already, such as that of Rules::from_function.
  void add_table(std::shared_ptr<const engine::ReplyTable> table);
  // Gives "strategy" one of the caller's own, in its place among the built-in ones.
  void add_strategy(const strategies::StrategyEntry& entry);

  bool has(std::string_view name) const { return find(name) != nullptr; }
  std::optional<std::string> text(std::string_view name) const;
  std::vector<std::string> texts(std::string_view name) const;
  std::optional<std::int64_t> integer(std::string_view name, std::int64_t least, std::int64_t most) const;
  std::optional<double> seconds(std::string_view name) const;
  std::optional<std::size_t> bytes(std::string_view name) const;
  // The index of the value in `choices`; 0 if the option is absent.
  std::size_t choice(std::string_view name, const std::vector<std::string>& choices) const;

 private:
  const std::string* find(std::string_view name) const;
};

}  // namespace bullpen::commands
