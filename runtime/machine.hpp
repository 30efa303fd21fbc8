#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

namespace bullpen {

// The cores this process may use: the least that its affinity, its cgroup and Slurm allow. Processes that a
// launcher has started on one node divide what the node has.
int usable_cores();

// The same, had the process not been bound to certain cores.
int share_of_cores();

// Likewise the least of the machine's memory, the cgroup's limit, Slurm's and the address-space limit.
std::size_t usable_memory_bytes();

// The environment variables by which Open MPI, MPICH and srun tell a process its place among those that they
// have started.
struct Launcher {
  const char* index;
  const char* count;
};
inline constexpr Launcher kLaunchers[] = {{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
                                          {"PMI_RANK", "PMI_SIZE"},
                                          {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"}};

// How many copies of this program one of them has started, on all nodes.
int launched_processes();

struct CgroupLimits {
  std::optional<int> cores;
  std::optional<std::size_t> memory_bytes;
};

// The tightest limits on the way from a process's groups (the text of /proc/self/cgroup) up to `mount`.
CgroupLimits cgroup_limits(const std::string& membership, const std::string& mount);

// Runs `work` with exactly this many oneTBB threads, even if that is more than the machine has cores.
void run_with_threads(int threads, const std::function<void()>& work);

// Call it before fork(). The child would count on workers that it does not have, and so run on one thread.
// It does nothing while parallel work is going on.
void end_idle_threads();

// The number of threads that parallel work started here can use.
int current_threads();

}  // namespace bullpen
