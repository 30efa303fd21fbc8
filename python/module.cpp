// bullpen._native: the least that the Python package needs of the library. bullpen/_native.pyi has its types.
#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "commands/build_info.hpp"
#include "commands/invocation.hpp"
#include "engine/game/units.hpp"
#include "engine/sources/reply_table.hpp"
#include "formats/tables/table_file.hpp"
#include "formats/words/word_list.hpp"
#include "io/strings.hpp"
#include "io/text_file.hpp"
#include "output/json.hpp"
#include "python/function_strategy.hpp"
#include "python/game_command.hpp"
#include "python/reply_rows.hpp"
#include "runtime/errors.hpp"
#include "runtime/machine.hpp"
#include "runtime/memory.hpp"
#include "strategies/one_step/heuristic.hpp"

namespace bullpen::python {
namespace {

namespace py = pybind11;
using commands::Command;
using commands::Option;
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
  module.def("game_command", &game_command, py::return_value_policy::reference);
  module.def("read_list", [](const std::string& path) {
    std::string bytes;
    without_gil([&] { bytes = io::read_bytes(path, engine::kMaxTableFileBytes); });
    return py::bytes(bytes);
  });
  module.def("end_idle_threads", &end_idle_threads);
  module.attr("version") = commands::build_info().at("version").text();
}

// Users see a table's secrets in the order of its rows.
std::vector<CodeId> listed_secrets(const Game& game) {
  if (!game.rules().table) return {game.secrets().begin(), game.secrets().end()};
  std::vector<CodeId> secrets = game.rules().table->secrets();
  std::erase_if(secrets, [&](CodeId secret) { return !std::ranges::binary_search(game.secrets(), secret); });
  return secrets;
}

template <class Cell>
py::array reply_table(const Game& game, std::size_t memory_bytes) {
  const std::size_t guesses = game.guess_count();
  const std::vector<CodeId> secrets = listed_secrets(game);
  require_memory("the table of " + game.rules().name(), game.secrets().size() * guesses * sizeof(Cell),
                 RunControl({.memory_bytes = memory_bytes}));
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
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    left = left.subspan(batch.size());
  }
  return table;
}

void bind_game(py::module_& module) {
  py::class_<Game>(module, "Game")
      .def("guess_count", &Game::guess_count)
      .def("reply_count", [](const Game& game) { return game.source().reply_count(); })
      .def("secrets", listed_secrets)
      .def("weights",
           [](const Game& game) {
             output::List weights;
             for (const CodeId secret : listed_secrets(game))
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
        commands::Arguments limit;
        if (memory) limit.entries.push_back({"memory", *memory});
        const std::size_t bytes = limit.bytes("memory").value_or(0);
        return game.source().reply_count() <= 256 ? reply_table<std::uint8_t>(game, bytes)
                                                  : reply_table<std::uint16_t>(game, bytes);
      });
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

void bind_results(py::module_& module) {
  py::class_<Result>(module, "Result")
      .def_readonly("trees", &Result::trees)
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
      .def("markdown", [](const Result& result) { return lenient(output::to_markdown(result.document())); })
      .def("latex", [](const Result& result) { return lenient(output::to_latex(result.document())); })
      .def("csv",
           [](const Result& result) {
             return lenient(output::to_csv(result.document(commands::Reader::program)));
           })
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
      .def_readonly("history", &Question::history)
      .def_readonly("clues", &Question::clues)
      .def_readonly("secrets", &Question::secrets)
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

void bind_jobs(py::module_& module) {
  py::class_<Job>(module, "Job")
      .def(py::init<const Command&>(), py::keep_alive<1, 2>())
      .def("add", [](Job& job, const std::string& option,
                     const std::string& value) { job.arguments.entries.push_back({option, value}); })
      .def("add_words", [](Job& job, const std::string& option,
                           const std::vector<std::string>& words) { job.arguments.add_words(option, words); })
      .def("add_table",
           [](Job& job, std::shared_ptr<ReplyTable> table) { job.arguments.add_table(std::move(table)); })
      .def("add_heuristic",
           [](Job& job, const std::string& keys) {
             job.arguments.add_strategy(strategies::parse_heuristic(keys));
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
  bind_tables(module);
  bind_trees(module);
  bind_results(module);
  bind_questions(module);
  bind_jobs(module);
}
