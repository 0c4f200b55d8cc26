// Fits the weights of `efficient` by playing: an actor and a critic. `run` builds and starts it.
#include <cmath>
#include <cstdio>
#include <fstream>
#include <string>

#include "critic.hpp"
#include "thrift/rater.hpp"

namespace mssolve::thrift {
namespace {

constexpr int kGamesInBatch = 12;
constexpr float kLambda = 0.94F;  // how far ahead a click is blamed, before the critic takes over

std::vector<float*> weights_of(Rater& rater) {
  std::vector<float*> weights;
  rater.for_weights([&](float& weight) { weights.push_back(&weight); });
  return weights;
}

// Adds `scale` times the slope of the rating to `slope`.
void add_slope(const Rater& rater, const Features& features, float scale, Rater& slope) {
  const Rater::Pass pass = rater.rate(features);
  Vector<Rater::kNarrow> narrow;
  Vector<Rater::kWide> wide{};
  for (int at = 0; at < Rater::kNarrow; ++at) {
    slope.last[at] += scale * pass.narrow[at];
    narrow[at] = pass.narrow[at] > 0 ? scale * rater.last[at] : 0;
    slope.second.bias[at] += narrow[at];
  }
  for (int in = 0; in < Rater::kWide; ++in) {
    if (pass.wide[in] == 0) continue;
    for (int at = 0; at < Rater::kNarrow; ++at) {
      slope.second.matrix[in][at] += pass.wide[in] * narrow[at];
      wide[in] += rater.second.matrix[in][at] * narrow[at];
    }
  }
  for (int in = 0; in < kFeatures; ++in) {
    slope.direct[in] += scale * features[in];
    for (int at = 0; at < Rater::kWide; ++at) slope.first.matrix[in][at] += features[in] * wide[at];
  }
}

struct Pull {
  Features features;
  float to_chosen;  // on this option's rating, to make the choice that was made likelier
  float to_even;    // and to make the odds more even
};

struct Turn {
  std::vector<Pull> pulls;
  std::vector<int> traits;
  int clicks = 0;  // before it
};

// The features are of all sizes and much alike, so steps are taken among whitened ones.
class Whitener {
 public:
  explicit Whitener(const std::vector<Features>& sample) {
    std::vector<std::vector<double>> columns(kFeatures);
    for (int in = 0; in < kFeatures; ++in) {  // Gram-Schmidt
      std::vector<double>& column = columns[in];
      for (const Features& features : sample) column.push_back(features[in]);
      const auto mean_with = [&](const std::vector<double>& other) {
        return std::inner_product(column.begin(), column.end(), other.begin(), 0.0) / other.size();
      };
      double floor = 0;
      basis_[in][in] = 1;
      for (int done = 0; done < in; ++done) {
        const double share = mean_with(columns[done]);
        for (int at = 0; at < size_of(column); ++at) column[at] -= share * columns[done][at];
        for (int at = 0; at <= done; ++at) basis_[in][at] -= share * basis_[done][at];
        if (done == 0) floor = 0.03 * mean_with(column);
      }
      const double norm = std::sqrt(mean_with(column));
      for (double& value : column) value /= norm;
      for (float& value : basis_[in]) value /= norm;
      damping_[in] = norm / std::sqrt(norm * norm + floor);
    }
  }

  // A slope goes to the whitened features, and a step comes `back` from them.
  void turn(Rater& rater, bool back) const {
    const Rater old = rater;
    rater.first = {};
    rater.direct = {};
    for (int to = 0; to < kFeatures; ++to) {
      for (int from = 0; from < kFeatures; ++from) {
        const float share = back ? basis_[from][to] * damping_[from] : basis_[to][from];
        rater.direct[to] += share * old.direct[from];
        for (int at = 0; at < Rater::kWide; ++at) {
          rater.first.matrix[to][at] += share * old.first.matrix[from][at];
        }
      }
    }
  }

 private:
  std::array<Features, kFeatures> basis_{};
  Features damping_{};
};

class Trainer {
 public:
  explicit Trainer(int seed) : random_(seed) { rater.direct[1] = 3; }

  Rater rater{};

  // Returns the efficiency. The higher its rating, the likelier an option is drawn.
  double play(Game game, std::vector<Turn>& turns) {
    turns.clear();
    for (auto options = game.options(scene_); !options.empty(); options = game.options(scene_)) {
      std::vector<Features> features;
      std::vector<float> odds;
      Forecast forecast(game.outlook);
      for (const Option& option : options) {
        features.push_back(describe(game.outlook, forecast, option));
        odds.push_back(rater.rate(features.back()).rating);
      }
      const float best = std::ranges::max(odds);
      for (float& each : odds) each = std::exp(std::max(-30.0F, each - best));
      const int chosen = std::discrete_distribution(odds.begin(), odds.end())(random_);
      float sum = 0;
      for (int at = 0; at < size_of(odds); ++at) {
        if (odds[at] < 0.005F && at != chosen) odds[at] = 0;
        sum += odds[at];
      }
      Turn& turn = turns.emplace_back(Turn{{}, game.traits(), game.clicks});
      float entropy = 0;
      for (float& each : odds) entropy -= (each /= sum) > 0 ? each * std::log(each) : 0;
      for (int at = 0; at < size_of(odds); ++at) {
        if (odds[at] == 0 || entropy == 0) continue;
        turn.pulls.push_back({features[at], (at == chosen ? 1.0F : 0.0F) - odds[at],
                              -odds[at] * (std::log(odds[at]) + entropy)});
      }
      game.play(options[chosen]);
    }
    turns.push_back({{}, {}, game.clicks});
    return static_cast<double>(game.bbbv) / game.clicks;
  }

  Game deal(int number) {
    if (number % 3 == 0) return {16, 16, 40, random_};
    return number % 3 == 1 ? Game(16, 20, 66, random_) : Game(16, 16, 50, random_);
  }

  // Teaches the critic, and adds to `slope` the way to fewer clicks. `curiosity` is the worth of
  // entropy, in clicks: without it, the actor soon stops trying what it does not favour.
  void learn(const std::vector<Turn>& turns, float curiosity, Rater& slope) {
    float later = 0, excess = 0;
    for (int at = size_of(turns) - 2; at >= 0; --at) {
      const float expected = critic_.clicks_left(turns[at].traits);
      const float surprise = turns[at + 1].clicks - turns[at].clicks + later - expected;
      excess = surprise + kLambda * excess;
      later = expected;
      for (const auto& [features, to_chosen, to_even] : turns[at].pulls) {
        add_slope(rater, features, curiosity * to_even - excess * to_chosen, slope);
      }
    }
    if (++games_ > 600 && games_ % 4 != 0) return;  // it needs fewer games than the actor
    for (int at = 0; at + 1 < size_of(turns); ++at) {
      const Turn &turn = turns[at], &next = turns[at + 1];
      critic_.observe(turn.traits, next.clicks - turn.clicks, next.traits);
    }
    if (games_ % 600 == 0) critic_.refit();
  }

  // Warms the critic up, and draws the hidden weights unless there are some already.
  Whitener prepare(bool is_fresh) {
    std::vector<Features> sample;
    std::vector<Turn> turns;
    Rater unused{};
    for (int number = 0; number < 600; ++number) {
      play(deal(number), turns);
      learn(turns, 0, unused);
      for (const Turn& turn : turns) {
        if (!turn.pulls.empty())
          sample.push_back(turn.pulls[random_() % turn.pulls.size()].features);
      }
    }
    const Whitener whitener(sample);
    if (is_fresh) {
      std::normal_distribution<float> normal(0, 0.15F);
      rater.for_weights([&](float& weight) { weight = normal(random_); });
      whitener.turn(rater, true);
      rater.direct = {};
      rater.direct[1] = 3;
    }
    return whitener;
  }

 private:
  Random random_;
  Scene scene_;
  Critic critic_;
  int games_ = 0;
};

void save(Rater& rater, const std::string& path) {
  std::ofstream file(path);
  file.precision(5);
  rater.for_weights([&](float weight) { file << weight << '\n'; });
}

// Adam, at a rate that falls to nothing.
void fit(const std::string& path, int games, float rate, int seed) {
  Trainer trainer(seed);
  std::ifstream start(path);
  if (start) trainer.rater.for_weights([&](float& weight) { start >> weight; });
  const Whitener whitener = trainer.prepare(!start.is_open());
  const std::vector<float*> weights = weights_of(trainer.rater);
  std::vector<float> mean(weights.size()), square(weights.size());
  std::vector<Turn> turns;
  double efficiency = 0;
  for (int batch = 1, batches = games / kGamesInBatch; batch <= batches; ++batch) {
    Rater step{};
    for (int number = 0; number < kGamesInBatch; ++number) {
      efficiency += trainer.play(trainer.deal(number), turns);
      trainer.learn(turns, 0.03F - 0.018F * batch / batches, step);
    }
    whitener.turn(step, false);
    const std::vector<float*> steps = weights_of(step);
    const float size = rate * (batches - batch) / batches * std::sqrt(1 - std::pow(0.99, batch));
    for (int at = 0; at < size_of(steps); ++at) {
      mean[at] += 0.1F * (*steps[at] - mean[at]);
      square[at] += 0.01F * (*steps[at] * *steps[at] - square[at]);
      *steps[at] = size * mean[at] / (std::sqrt(square[at]) + 1e-3F);
    }
    whitener.turn(step, true);
    for (int at = 0; at < size_of(steps); ++at) *weights[at] += *steps[at];
    if (batch % 100 == 0 || batch == batches) save(trainer.rater, path);
    if (batch % 100 != 0) continue;
    std::fprintf(stderr, "%d games: %.1f%%\n", batch * kGamesInBatch, efficiency / kGamesInBatch);
    efficiency = 0;
  }
}

}  // namespace
}  // namespace mssolve::thrift

int main(int count, char** words) {
  if (count != 5) return std::fputs("usage: run WEIGHTS GAMES RATE SEED\n", stderr), 2;
  mssolve::thrift::fit(words[1], std::stoi(words[2]), std::stof(words[3]), std::stoi(words[4]));
  return 0;
}
