// bullpen._native: the least that the Python package needs of the library. bullpen/_native.pyi has its types.
#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "commands/build_info.hpp"
#include "commands/codes/open_game.hpp"
#include "commands/invocation.hpp"
#include "engine/game/units.hpp"
#include "engine/sources/reply_table.hpp"
#include "formats/tables/table_file.hpp"
#include "formats/words/word_list.hpp"
#include "io/strings.hpp"
#include "io/text_file.hpp"
#include "output/json.hpp"
#include "output/table_options.hpp"
#include "python/function_strategy.hpp"
#include "python/reply_rows.hpp"
#include "runtime/errors.hpp"
#include "runtime/machine.hpp"
#include "runtime/memory.hpp"
#include "strategies/one_step/heuristic.hpp"
#include "strategies/one_step/part_scores.hpp"

namespace bullpen::python {
namespace {

namespace py = pybind11;
using commands::Command;
using commands::Option;
using commands::Reader;
using commands::Result;
using commands::Tree;
using engine::CodeId;
using engine::Game;
using engine::ReplyTable;
using engine::StrategyTree;

// Python ends a daemon thread by unwinding it where it asks for the GIL. In the destructor of
// py::gil_scoped_release that would abort the process.
template <class Work>
void without_gil(Work work) {
  std::exception_ptr error;
  PyThreadState* const state = PyEval_SaveThread();
  try {
    work();
  } catch (...) {
    error = std::current_exception();
  }
  PyEval_RestoreThread(state);
  if (error) std::rethrow_exception(error);
}

// A message may quote a path or a line that is not UTF-8.
py::str lenient(const std::string& text) { return py::bytes(text).attr("decode")("utf-8", "replace"); }

void bind_errors() {
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    const auto raise = [](const char* type, const Error& error) {
      PyErr_SetObject(py::module_::import("bullpen._errors").attr(type).ptr(), lenient(error.what()).ptr());
    };
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const InputError& error) {
      raise("InputError", error);
    } catch (const Stopped& error) {
      raise("Stopped", error);
    } catch (const Failure& error) {
      raise("Failure", error);
    }
  });
}

void bind_commands(py::module_& module) {
  py::class_<Option>(module, "Option")
      .def_readonly("name", &Option::name)
      .def_readonly("value", &Option::value)
      .def_readonly("repeatable", &Option::repeatable)
      .def("file_of",
           [](const Option& option, const std::string& value) { return py::bytes(option.file_of(value)); })
      .def_property_readonly("is_positional", &Option::is_positional)
      .def_property_readonly("is_input_file",
                             [](const Option& o) { return o.role == Option::Role::input_file; });
  py::class_<Command>(module, "Command")
      .def_readonly("name", &Command::name)
      .def_readonly("positionals", &Command::positionals)
      .def_property_readonly("options", [](const Command& command) {
        std::vector<Option> all = command.options;
        all.insert(all.end(), commands::common_options().begin(), commands::common_options().end());
        return all;
      });
  module.def(
      "find_command", [](const std::string& name) { return &commands::find_command(name); },
      py::return_value_policy::reference);
  module.def("game_command", &commands::game_command, py::return_value_policy::reference);
  module.def("read_list", [](const std::string& path) {
    std::string bytes;
    without_gil([&] { bytes = io::read_bytes(path, engine::kMaxTableFileBytes); });
    return py::bytes(bytes);
  });
  module.def("end_idle_threads", &end_idle_threads);
  module.attr("most_digits") = output::kMaxDigits;
  module.attr("version") = commands::build_info().at("version").text();
}

RunControl limited_to(const std::optional<std::string>& memory) {
  commands::Arguments limit;
  if (memory) limit.entries.push_back({"memory", *memory});
  return RunControl({.memory_bytes = limit.bytes("memory").value_or(0)});
}

// Lets Python handle Ctrl-C. The caller may hold the GIL or not.
void throw_if_interrupted() {
  const py::gil_scoped_acquire gil;
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

template <class Cell>
py::array reply_table(const Game& game, const std::optional<std::string>& memory) {
  const std::size_t guesses = game.guess_count();
  const std::vector<CodeId> secrets = as_listed(game, game.secrets());
  require_memory("the table of " + game.rules().name(), game.secrets().size() * guesses * sizeof(Cell),
                 limited_to(memory));
  py::array_t<Cell> table({game.secrets().size(), guesses});
  Cell* row = table.mutable_data();
  ReplyRows rows(game);
  const std::size_t rows_between_signals = 1 + (std::size_t{1} << 25) / guesses;
  for (engine::Secrets left = secrets; !left.empty();) {
    const engine::Secrets batch = left.first(std::min(left.size(), rows_between_signals));
    without_gil([&] {
      for (const CodeId secret : batch) {
        rows.for_each_reply(secret, [row](std::size_t guess, engine::Reply reply) { row[guess] = reply; });
        row += guesses;
      }
    });
    throw_if_interrupted();
    left = left.subspan(batch.size());
  }
  return table;
}

void bind_game(py::module_& module) {
  py::class_<commands::OpenGame, std::shared_ptr<commands::OpenGame>>(module, "OpenGame")
      .def_property_readonly("game", [](const commands::OpenGame& open) { return open.game.get(); })
      .def("start",
           [](const commands::OpenGame& open) { return Position(open.game, open.game->secrets(), {}); });
  py::class_<Game>(module, "Game")
      .def("guess_count", &Game::guess_count)
      .def("reply_count", [](const Game& game) { return game.source().reply_count(); })
      .def("weights",
           [](const Game& game) {
             output::List weights;
             for (const CodeId secret : as_listed(game, game.secrets()))
               weights.push_back(engine::shown_weight(game.costs(), game.costs().weight(secret)));
             return output::to_json(weights);
           })
      .def("text", &Game::text)
      .def("reply_text", &Game::reply_text)
      .def("score",
           [](const Game& game, const std::string& secret, const std::string& guess) {
             const CodeId hidden = game.parse_secret(secret, "the secret");
             return game.score(hidden, game.parse_guess(guess, "the guess"));
           })
      .def("table", [](const Game& game, const std::optional<std::string>& memory) {
        return game.source().reply_count() <= 256 ? reply_table<std::uint8_t>(game, memory)
                                                  : reply_table<std::uint16_t>(game, memory);
      });
}

// [reply][guess]
py::array all_sizes(const Position& position, const std::optional<std::string>& memory) {
  const std::size_t guesses = position.game->guess_count();
  const std::size_t cells = position.cells_of_sizes(limited_to(memory));
  py::array_t<std::int64_t> sizes =
      py::module_::import("numpy").attr("zeros")(py::make_tuple(cells / guesses, guesses), "int64");
  std::int64_t* const data = sizes.mutable_data();
  without_gil([&] { position.count_sizes(data, throw_if_interrupted); });
  return sizes;
}

py::array sizes_of(const Position& position, const std::string& guess) {
  const Game& game = *position.game;
  py::array_t<std::int64_t> sizes =
      py::module_::import("numpy").attr("zeros")(game.source().reply_count(), "int64");
  const CodeId id = game.parse_guess(guess, "the guess");
  std::int64_t* const data = sizes.mutable_data();
  for (const engine::Reply reply : game.source().score_all(position.state.secrets(), id)) ++data[reply];
  return sizes;
}

void bind_positions(py::module_& module) {
  py::enum_<Position::Ask>(module, "Ask")
      .value("least_total", Position::Ask::least_total)
      .value("best", Position::Ask::best)
      .value("regret", Position::Ask::regret);
  py::class_<Position>(module, "Position")
      .def("after", &Position::after)
      .def("after_history", &Position::after_history)
      .def("size", [](const Position& position) { return position.state.secrets().size(); })
      .def("is_over", [](const Position& position) { return position.state.is_over(); })
      .def_property_readonly("is_of_table",
                             [](const Position& position) { return position.game->rules().table != nullptr; })
      .def("secrets",
           [](const Position& position) {
             return io::texts_of(as_listed(*position.game, position.state.secrets()),
                                 [&](CodeId secret) { return position.game->text(secret); });
           })
      .def("history",
           [](const Position& position) {
             std::vector<std::pair<std::string, std::string>> clues;
             for (const auto [guess, reply] : position.game->whole_history(position.turns))
               clues.emplace_back(position.game->text(guess), position.game->reply_text(reply));
             return clues;
           })
      .def("history_text",
           [](const Position& position) { return position.game->history_text(position.turns); })
      .def("sizes", all_sizes)
      .def("sizes_of", sizes_of)
      .def("search", &Position::search);
}

using Names = std::vector<std::string>;

// `cells` is a flat buffer of one or two bytes a cell.
std::shared_ptr<ReplyTable> make_table(Names secrets, Names guesses, Names replies, const py::buffer& cells) {
  engine::TableCells given{
      .secrets = std::move(secrets), .guesses = std::move(guesses), .replies = std::move(replies)};
  const py::buffer_info buffer = cells.request();
  given.cells = std::span(static_cast<const std::uint8_t*>(buffer.ptr), buffer.size);
  if (buffer.itemsize == 2)
    given.cells = std::span(static_cast<const std::uint16_t*>(buffer.ptr), buffer.size);
  std::shared_ptr<ReplyTable> table;
  without_gil([&] { table = std::make_shared<ReplyTable>(given); });
  return table;
}

// What make_table needs to make it again.
py::tuple state_of(const ReplyTable& table) {
  std::vector<engine::Reply> cells;
  for (const CodeId secret : table.secrets()) {
    for (CodeId column = 0; column < table.column_count(); ++column)
      cells.push_back(table.cell(secret, column));
  }
  const Names& names = table.names();
  return py::make_tuple(
      io::texts_of(table.secrets(), [&](CodeId secret) { return names[secret]; }),
      Names(names.data(), names.data() + table.column_count()), table.replies(),
      py::bytes(reinterpret_cast<const char*>(cells.data()), cells.size() * sizeof(engine::Reply)));
}

void bind_tables(py::module_& module) {
  py::class_<ReplyTable, std::shared_ptr<ReplyTable>>(module, "Table")
      .def(py::init(&make_table))
      .def("state", state_of);
  module.def("check_table_size", [](std::size_t secrets, std::size_t guesses) {
    engine::check_table_size("the table", secrets, guesses, RunControl());
  });
  module.attr("most_replies") = engine::kMaxTableReplies;
}

void bind_trees(py::module_& module) {
  py::class_<StrategyTree>(module, "Node")
      .def_readonly("guess", &StrategyTree::guess)
      .def_readonly("after", &StrategyTree::after)
      .def_readonly("is_known", &StrategyTree::is_known)
      .def("secrets", [](const StrategyTree& node) { return engine::summarize(node).secrets(); })
      .def_readonly("branches", &StrategyTree::branches)
      .def("distribution", [](const StrategyTree& node) { return engine::summarize(node).distribution; });
  py::class_<Tree>(module, "Tree")
      .def_property_readonly("name", [](const Tree& tree) { return lenient(tree.name); })
      .def_property_readonly("game", [](const Tree& tree) { return tree.game.get(); })
      .def_property_readonly("root", [](const Tree& tree) { return tree.root.get(); })
      .def("path", &Tree::path)
      .def("save", [](const Tree& tree, const std::string& file) { without_gil([&] { tree.save(file); }); })
      .def("text", [](const Tree& tree) {
        return py::bytes(engine::path_list_text(*tree.game, *tree.root, tree.header));
      });
}

py::list blocks_of(const Result& result) {
  py::list blocks;
  for (const auto& block : result.document()) {
    if (const auto* prose = std::get_if<output::Prose>(&block)) {
      blocks.append(lenient(prose->text));
      continue;
    }
    const auto& table = std::get<output::Table>(block);
    py::list rows;
    for (const auto& cells : table.rows) {
      py::list row;
      for (const output::Cell& cell : cells) row.append(lenient(cell.text));
      rows.append(row);
    }
    blocks.append(py::make_tuple(table.columns, rows, table.upright));
  }
  return blocks;
}

template <std::string (*Render)(const output::Document&), Reader For>
py::str rendered(const Result& result, Names columns, std::optional<int> digits) {
  output::Document document = result.document(For);
  output::TableOptions{std::move(columns), digits}.apply(document);
  return lenient(Render(document));
}

// As JSON: the names of its CSV's columns, and its rows of values. Null if it has no table.
std::string last_table(const Result& result) {
  output::Value found;
  for (const auto& block : result.document(Reader::program)) {
    const auto* const table = std::get_if<output::Table>(&block);
    if (table == nullptr) continue;
    output::List rows;
    for (const std::vector<output::Cell>& cells : table->rows) {
      output::List row;
      for (const output::Cell& cell : cells)
        row.push_back(cell.value.is_null() && !cell.text.empty() ? cell.text : cell.value);
      rows.emplace_back(std::move(row));
    }
    found = output::Record{{"columns", table->columns}, {"data", std::move(rows)}};
  }
  return output::to_json(found);
}

// Its numbers, of which numpy becomes the owner, and its labels.
py::tuple array_of(const Result& result, const std::string& name) {
  auto array = std::make_unique<commands::Array>();
  const RunControl control({.on_progress = [](const std::string& /*text*/) { throw_if_interrupted(); }});
  without_gil([&] { *array = result.array(name, control); });
  const commands::Array& held = *array;
  const py::capsule owner(array.release(), [](void* own) { delete static_cast<commands::Array*>(own); });
  const py::array_t<std::int64_t> numbers({held.numbers.size()}, {sizeof(std::int64_t)}, held.numbers.data(),
                                          owner);
  return py::make_tuple(numbers.attr("reshape")(held.shape), held.labels);
}

void bind_results(py::module_& module) {
  py::class_<Result>(module, "Result")
      .def_readonly("trees", &Result::trees)
      .def_property_readonly(
          "game",
          [](const Result& result) { return std::const_pointer_cast<commands::OpenGame>(result.game); })
      .def_property_readonly("exit_code",
                             [](const Result& result) { return static_cast<int>(result.exit_code); })
      .def_property_readonly("messages",
                             [](const Result& result) {
                               py::list messages;
                               for (const std::string& message : result.messages)
                                 messages.append(lenient(message));
                               return messages;
                             })
      .def("json", [](const Result& result) { return output::to_json(result.json()); })
      .def("blocks", blocks_of)
      .def("text", [](const Result& result) { return lenient(output::to_aligned_text(result.document())); })
      .def("markdown", rendered<output::to_markdown, Reader::person>)
      .def("latex", rendered<output::to_latex, Reader::person>)
      .def("csv", rendered<output::to_csv, Reader::program>)
      .def("last_table", last_table)
      .def("array", array_of)
      .def("report", [](const Result& result, const std::string& name) {
        std::string page;
        without_gil([&] { page = result.report(name); });
        return lenient(page);
      });
}

// The arrays look into the question, and keep it alive. Their strides are given, since a pybind11 before
// 2.12 misreads the size of an item under numpy 2.
void bind_questions(py::module_& module) {
  py::class_<Question, std::shared_ptr<Question>>(module, "Question")
      .def_readonly("function", &Question::function)
      .def_property_readonly("position", [](const Question& question) { return question.position; })
      .def_property_readonly("sizes",
                             [](const py::object& self) {
                               const auto& sizes = self.cast<const Question&>().sizes;
                               return py::array_t<std::int64_t>({sizes.size()}, {sizeof(std::int64_t)},
                                                                sizes.data(), self);
                             })
      .def_property_readonly("playable", [](const py::object& self) {
        const auto& playable = self.cast<const Question&>().playable;
        return py::array(py::dtype::of<bool>(), {playable.size()}, {sizeof(bool)}, playable.data(), self);
      });
}

using Scores = py::array_t<double, py::array::c_style | py::array::forcecast>;

strategies::ScoresByTurn rows_of(const Scores& scores) {
  strategies::ScoresByTurn rows;
  for (const double* row = scores.data(); std::ssize(rows) < scores.shape(0); row += scores.shape(1))
    rows.emplace_back(row, row + scores.shape(1));
  return rows;
}

void bind_jobs(py::module_& module) {
  py::class_<Job>(module, "Job")
      .def(py::init<const Command&>())
      .def("add", [](Job& job, const std::string& option,
                     const std::string& value) { job.arguments.entries.push_back({option, value}); })
      .def("add_words", [](Job& job, const std::string& option,
                           const std::vector<std::string>& words) { job.arguments.add_words(option, words); })
      .def("add_table",
           [](Job& job, std::shared_ptr<ReplyTable> table) { job.arguments.add_table(std::move(table)); })
      .def("set_game",
           [](Job& job, std::shared_ptr<commands::OpenGame> game) { job.arguments.game = std::move(game); })
      .def("add_heuristic",
           [](Job& job, const std::string& keys) {
             job.arguments.add_strategy(strategies::parse_heuristic(keys));
           })
      .def("add_part_scores",
           [](Job& job, const std::string& name, const Scores& by_size, const Scores& by_reply) {
             job.arguments.add_strategy(strategies::part_scores(name, rows_of(by_size), rows_of(by_reply)));
           })
      .def("hold", [](Job& job, const std::string& name,
                      const std::string& text) { job.arguments.in_memory[name] = text; })
      .def("add_function",
           [](Job& job, int function, const std::string& name, bool ranks) {
             add_function_strategy(job, function, name,
                                   ranks ? FunctionKind::ranking : FunctionKind::chooser);
           })
      .def("start", &Job::start)
      .def("stop", &Job::stop)
      .def("wait", [](Job& job, double seconds) { without_gil([&] { job.wait(seconds); }); })
      .def("is_running", &Job::is_running)
      .def("progress", [](Job& job) { return lenient(job.progress()); })
      .def("question", &Job::question)
      .def("answer", &Job::answer)
      .def("take_result", &Job::take_result);
}

}  // namespace
}  // namespace bullpen::python

PYBIND11_MODULE(_native, module) {
  using namespace bullpen::python;
  bind_errors();
  bind_commands(module);
  bind_game(module);
  bind_positions(module);
  bind_tables(module);
  bind_trees(module);
  bind_results(module);
  bind_questions(module);
  bind_jobs(module);
}
