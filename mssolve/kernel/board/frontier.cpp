#include "board/frontier.hpp"

namespace mssolve {

void Frontier::build(const Board& board, std::span<const Cell> clue_cells, Meter& meter) {
  for (const Cell cell : cells_) group_of_[cell] = kSea;
  group_of_.resize(board.size(), kSea);
  clues_.clear();
  groups_.clear();
  cells_.clear();
  parts_.assign(1, Part{});
  for (const Cell clue_cell : clue_cells) {
    if (board.unknown_beside(clue_cell) > 0) split_by_clue(board, clue_cell);
    meter.tick(20);
  }
  form_groups(meter);
  find_components();
}

// Until the groups are formed, group_of_ holds each cell's part less one, so the sea is part 0.
void Frontier::split_by_clue(const Board& board, Cell clue_cell) {
  const int clue = size_of(clues_);
  Clue& added = clues_.emplace_back();
  added.cell = clue_cell;
  added.need = board.need(clue_cell);
  added.room = board.unknown_beside(clue_cell);
  board.for_unknown_beside(clue_cell, [&](Cell cell) {
    const int part = group_of_[cell] + 1;
    if (part == 0) cells_.push_back(cell);
    if (parts_[part].split_by != clue) {
      parts_[part].split_by = clue;
      parts_[part].child = size_of(parts_);
      parts_.push_back({.parent = part, .clue = clue});
    }
    group_of_[cell] = parts_[part].child - 1;
  });
}

void Frontier::form_groups(Meter& meter) {
  for (const Cell cell : cells_) {
    meter.tick(10);
    const int part = group_of_[cell] + 1;
    int& group = parts_[part].group;
    if (group < 0) {
      group = size_of(groups_);
      Group& added = groups_.emplace_back();
      for (int link = part; link != 0; link = parts_[link].parent) {
        added.clues.push_back(parts_[link].clue);
        clues_[parts_[link].clue].groups.push_back(group);
      }
    }
    ++groups_[group].size;
    group_of_[cell] = group;
  }
}

void Frontier::find_components() {
  by_component_.clear();
  starts_.assign(1, 0);
  reached_.assign(clues_.size(), 0);
  const auto reach = [&](int clue) {
    if (reached_[clue] != 0) return;
    reached_[clue] = 1;
    by_component_.push_back(clue);
  };
  for (int first = 0; first < size_of(clues_); ++first) {
    if (reached_[first] != 0) continue;
    reach(first);
    for (int next = starts_.back(); next < size_of(by_component_); ++next) {
      for (const int group : clues_[by_component_[next]].groups) {
        for (const int clue : groups_[group].clues) reach(clue);
      }
    }
    starts_.push_back(size_of(by_component_));
  }
}

}  // namespace mssolve
