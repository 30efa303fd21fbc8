// bullpen-mpi: the program, with the ranks of an MPI job as its team. Nothing else is linked with MPI.
#include <mpi.h>

#include <chrono>
#include <list>
#include <thread>

#include "cli/program.hpp"
#include "io/text_file.hpp"

namespace {

// MPI's default is to end the job on any error, so no call's result needs a look.
class MpiTeam : public bullpen::Team {
 public:
  MpiTeam(int& argc, char**& argv) {
    MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &thread_level_);
    MPI_Comm_rank(MPI_COMM_WORLD, &index_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
  }
  MpiTeam(const MpiTeam&) = delete;
  MpiTeam& operator=(const MpiTeam&) = delete;

  // MPI may end only when no message is on its way. A rank's sends are done once they have been received, and
  // then it enters the barrier; so after the barrier none is left.
  ~MpiTeam() override {
    MPI_Request barrier = MPI_REQUEST_NULL;
    for (int is_passed = 0; is_passed == 0; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
      while (MpiTeam::next_message()) {
      }
      if (barrier == MPI_REQUEST_NULL && sends_.empty()) MPI_Ibarrier(MPI_COMM_WORLD, &barrier);
      if (barrier != MPI_REQUEST_NULL) MPI_Test(&barrier, &is_passed, MPI_STATUS_IGNORE);
    }
    MPI_Finalize();
  }

  int index() const override { return index_; }
  int size() const override { return size_; }
  std::string build() const override {
    return std::to_string(
        std::hash<std::string>()(bullpen::io::read_bytes("/proc/self/exe", std::size_t{1} << 32)));
  }
  bool allows_threads() const override { return thread_level_ >= MPI_THREAD_SERIALIZED; }

  void send(int to, int kind, Bytes bytes) override {
    Send& send = sends_.emplace_back(Send{std::move(bytes)});
    MPI_Issend(send.bytes->data(), static_cast<int>(send.bytes->size()), MPI_BYTE, to, kind, MPI_COMM_WORLD,
               &send.request);
  }

 private:
  struct Send {
    Bytes bytes;
    MPI_Request request = MPI_REQUEST_NULL;
  };

  std::optional<Message> next_message() override {
    for (int is_done = 1; is_done != 0 && !sends_.empty();) {
      MPI_Test(&sends_.front().request, &is_done, MPI_STATUS_IGNORE);
      if (is_done != 0) sends_.pop_front();
    }
    int has_come = 0;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &has_come, &status);
    if (has_come == 0) return std::nullopt;
    int count = 0;
    MPI_Get_count(&status, MPI_BYTE, &count);
    Message message{status.MPI_SOURCE, status.MPI_TAG, std::string(count, '\0')};
    MPI_Recv(message.bytes.data(), count, MPI_BYTE, message.from, message.kind, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    return message;
  }

  int index_ = 0;
  int size_ = 1;
  int thread_level_ = 0;
  std::list<Send> sends_;
};

}  // namespace

int main(int argc, char** argv) {
  MpiTeam team(argc, argv);
  return bullpen::cli::run_program({argv + 1, argv + argc}, &team);
}
