// The contender for tfaai.hpp. __init__.py says what each does.
#include "tfaai.hpp"

#include <algorithm>
#include <cstdlib>

namespace {

constexpr int32_t SQUAD_SIZE = 5;
constexpr double DT = 0.1;

std::vector<double> read_doubles(const std::string &path) {
    std::ifstream file(path, std::ios::binary | std::ios::ate);
    const std::streamsize size = file.tellg();
    std::vector<double> numbers(static_cast<size_t>(size) / sizeof(double));
    file.seekg(0).read(reinterpret_cast<char *>(numbers.data()), size);
    return numbers;
}

tfaai::World strict_world() {
    tfaai::World world = *tfaai::World::create();
    world.set_log([](tfaai_status, const std::string &message) {
        std::fprintf(stderr, "%s\n", message.c_str());
        std::exit(1);
    });
    return world;
}

// Seconds for each of `count` calls of `work`, in the best pass.
template <class Work> double best_of(int32_t passes, int32_t count, Work work) {
    std::chrono::duration<double> best(1e9);
    for (int32_t pass = 0; pass < passes; pass++) {
        const auto start = std::chrono::steady_clock::now();
        for (int32_t at = 0; at < count; at++) {
            work(at);
        }
        best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
    }
    return best.count() / count;
}

} // namespace

int main(int count, char **words) {
    if (count != 6) {
        std::fputs("Usage: wolves FOLDER SQUADS STEPS PASSES CALLS\n", stderr);
        return 1;
    }
    const std::string folder = words[1];
    const auto argument = [&](int at) { return static_cast<int32_t>(std::strtol(words[at], nullptr, 10)); };
    const int32_t squads = argument(2), steps = argument(3), passes = argument(4), calls = argument(5);
    const tfaai::Brain brain = *tfaai::Brain::load_file(folder + "/wolves.tfb");
    const std::vector<double> frames = read_doubles(folder + "/frames.f64");

    tfaai::World world = strict_world();
    const tfaai::Crowd crowd = *world.add_crowd(brain, squads, SQUAD_SIZE, read_doubles(folder + "/genes.f64"));
    const size_t values = frames.size() / static_cast<size_t>(steps);
    const double per_step = best_of(passes, steps, [&](int32_t step) {
        crowd.write({"Prey.Distance", "Prey.Scent", "Threat.LOS", "Threat.Focus", "Self.HP", "Pressure.Suppression"},
                    {frames.data() + static_cast<size_t>(step) * values, values});
        world.step(DT);
    });

    tfaai::World other = strict_world();
    const tfaai::Agent wolf = *other.add_agent(brain);
    const int32_t sight = brain.find(TFAAI_KEYS, "Threat.LOS");
    const double per_call = best_of(passes, calls, [&](int32_t call) { wolf.set(sight, (call % 1024) / 1024.0); });
    std::printf("%g %g %s\n", per_step, per_call, world.digest()->c_str());
}
