#pragma once

#include <pthread.h>

#include <atomic>
#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <string>
#include <variant>

#include "commands/command.hpp"
#include "engine/game/code.hpp"

namespace bullpen::python {

struct Question;
using Answer = std::variant<engine::CodeId, std::string>;

// One run of a command, on a thread of its own. The caller's thread waits for it in short spells and answers
// its questions. So no thread of ours ever enters Python, and signals, callbacks and their exceptions all
// stay on the thread that made the call.
class Job {
 public:
  explicit Job(commands::Command command) : command_(std::move(command)) {}
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job();

  commands::Arguments arguments;  // to be filled before start()

  void start();
  void stop();
  // Returns when a question is open or the run is over, and after `seconds` at the latest.
  void wait(double seconds);
  bool is_running();
  std::string progress();
  // Null unless one is open.
  std::shared_ptr<Question> question();
  void answer(Answer answer);
  // Once it is over. Throws what the command threw.
  commands::Result take_result();

  // For the run's side, one question at a time. Throws Stopped.
  Answer ask(std::shared_ptr<Question> question);

 private:
  void run();

  const commands::Command command_;
  std::optional<pthread_t> thread_;
  std::atomic<bool> stopped_{false};

  std::mutex mutex_;  // for all that follows
  std::condition_variable changed_;
  bool is_running_ = false;
  std::string progress_;
  std::shared_ptr<Question> question_;
  Answer answer_;
  commands::Result result_;
  std::exception_ptr error_;
};

}  // namespace bullpen::python
