from dataclasses import replace

from extract import choose

from .objects import Action, Decide, Deliver, Learn, Lose, Site, Sites, Status, Vote, World


def start(layout: None) -> World:
    working = Sites(Status.WORKING, Status.WORKING, Status.WORKING)
    return World(Status.WORKING, working, frozenset(), frozenset(), frozenset())


def step(layout: None, w: World, action: Action) -> World:
    """An action that cannot happen changes nothing."""
    match action:
        case Vote(site) if w.sites.of(site) is Status.WORKING:
            status = choose([Status.PREPARED, Status.ABORTED])
            votes = w.votes | {site} if status is Status.PREPARED else w.votes
            return replace(w, sites=w.sites.changed(site, status), votes=votes)
        case Deliver(site) if site in w.votes:
            return replace(w, heard=w.heard | {site}, votes=w.votes - {site})
        case Decide() if w.coordinator is Status.WORKING:
            decision = Status.COMMITTED if len(w.heard) == len(Site) else Status.ABORTED
            return replace(w, coordinator=decision, decisions=frozenset(Site))
        case Learn(site) if site in w.decisions:
            sites = w.sites.changed(site, w.coordinator)
            return replace(w, sites=sites, decisions=w.decisions - {site})
        case Lose(site):
            return replace(w, votes=w.votes - {site}, decisions=w.decisions - {site})
    return w


def agreement(layout: None, w: World) -> bool:
    """No site commits where another aborts."""
    return not (Status.COMMITTED in w.sites and Status.ABORTED in w.sites)
