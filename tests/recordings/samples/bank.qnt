module bank {
  type Option[a] = Some(a) | None
  type Door = Open | Shut(int) | Held({ by: str, until: int }) | Pair((int, str))
  var balances: str -> int
  var door: Door
  var last: Option[str]
  var queue: List[(str, int)]
  var seenPairs: Set[{ src: str, to: str }]
  var grid: (int, int) -> bool
  pure val USERS = Set("alice", "bob")
  action init = all { balances' = USERS.mapBy(_ => 0), door' = Open, last' = None, queue' = [], seenPairs' = Set(), grid' = Map((0,0) -> true) }
  action deposit(who, amount) = all { balances' = balances.setBy(who, b => b + amount), door' = Shut(amount), last' = Some(who), queue' = queue.append((who, amount)), seenPairs' = seenPairs, grid' = grid }
  action transfer(who, other) = all { balances.get(who) > 0, who != other, balances' = balances.setBy(who, b => b - 1).setBy(other, b => b + 1), door' = Held({by: who, until: 3}), last' = None, queue' = queue, seenPairs' = seenPairs.union(Set({src: who, to: other})), grid' = grid }
  action openDoor = all { balances' = balances, door' = Pair((1, "x")), last' = last, queue' = [], seenPairs' = seenPairs, grid' = grid.put((1, 2), false) }
  action step = { nondet who = USERS.oneOf()
    nondet amount = 1.to(3).oneOf()
    any { deposit(who, amount), nondet other = USERS.oneOf()
       transfer(who, other), openDoor } }
}
