#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "formats/trees/path_list.hpp"
#include "output/document.hpp"
#include "output/html.hpp"
#include "output/value.hpp"
#include "runtime/run_control.hpp"

namespace bullpen::commands {

struct OpenGame;

enum class ExitCode { answered = 0, failed = 1, bad_input = 2, stopped = 3 };

// A strategy that a command found or read, with its game.
struct Tree {
  std::string name;
  std::shared_ptr<const engine::Game> game;
  std::shared_ptr<const engine::StrategyTree> root;
  std::vector<engine::HeaderLine> header;  // states the game in a file

  // The guesses with which it finds this secret. Throws InputError for a code that is no secret.
  std::vector<std::string> path(std::string_view secret) const;
  // In the form that the name's ending asks for, as --save-tree does.
  void save(const std::string& file, const RunControl& control = {}) const;
};

// A value for each start or heap, with the last axis changing fastest.
struct Array {
  std::vector<std::int64_t> shape;
  std::vector<std::int64_t> numbers;
  std::vector<std::string> labels;  // if there are any, each number is a place among them
};

// Who reads a result's tables. A person gets no more than can be read.
enum class Reader { person, program };

// What a command found. Nothing in it has been printed.
struct Result {
  std::string command;
  output::Record rules;   // the game that was solved
  output::Record fields;  // the answer, which is the same on every run
  output::Record stats;   // what varies between runs
  std::vector<Tree> trees;
  std::shared_ptr<const OpenGame> game;  // for open_game
  std::vector<std::string> messages;     // what failed, stopped or was left out
  ExitCode exit_code = ExitCode::answered;
  bool partial = false;  // a limit or a signal cut the run short

  // All of it as one record, as --format json prints it.
  output::Record json() const { return json_with(fields); }
  // The same without a copy of the fields, which may be large, and which it takes.
  output::Record take_json() { return json_with(std::move(fields)); }
  output::Record json_with(output::Record own_fields) const;
  // What stands before the fields.
  output::Record json_head() const;
  // Its tables and prose. If it is partial they open with its notice, and a program's tables end in a column
  // `partial`.
  output::Document document(Reader reader = Reader::person) const;
  // The page that --report or --out writes, or another of the command's files by its name, such as
  // "key.html". Throws InputError if the command makes no such file.
  std::string report(std::string_view name = "", const RunControl& control = {}) const;
  // Of `pile solve` and `pile grundy`: "winner", "plies", "grundy", "class" or "score". Throws InputError for
  // one that the game does not have.
  Array array(std::string_view name, const RunControl& control = {}) const;

  // For commands. Documents and reports are made only when they are asked for, which a sweep never does.
  std::function<output::Document(const Result&, Reader)> make_document;
  // Returns "" for a name that it does not know.
  std::function<std::string(const Result&, std::string_view name, const RunControl&)> make_report;
  std::function<Array(std::string_view name, const RunControl&)> make_array;
  // Notes that a limit or a signal cut the run short. An earlier failure still decides the exit code.
  void stop(const Stopped& cause);
  // For a page: the origin, with why a partial result was cut short and what it lacks.
  output::PageOrigin marked(output::PageOrigin origin) const;
  // The same as one line, for any other file. Empty unless it is partial.
  std::string notice() const;

  std::optional<Stopped> first_stop;
  std::vector<std::string> missing;  // sentences on what a partial result lacks
  std::string language = "en";       // of those sentences
};

// For Result::make_document.
std::function<output::Document(const Result&, Reader)> fixed_document(output::Document document);
// A table with a column for each field.
output::Document fields_in_one_row(const Result& result, Reader reader);

}  // namespace bullpen::commands
