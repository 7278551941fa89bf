import type { Schema } from '../sqlite/connection'

/** Append only, and literal: a released entry never changes. */
const migrations = [
  `
  -- State is kept apart from headers, so that marking a whole library rewrites narrow rows.
  CREATE TABLE articles (
    id INTEGER PRIMARY KEY, feed_id INTEGER NOT NULL, published_at INTEGER NOT NULL, arrival INTEGER NOT NULL,
    read_at INTEGER NOT NULL,
    -- Reasons to keep.
    starred INTEGER NOT NULL DEFAULT 0, tagged INTEGER NOT NULL DEFAULT 0,
    has_media INTEGER NOT NULL DEFAULT 0,
    -- Reasons to hide. Each is set and cleared by its own cause alone.
    muted INTEGER NOT NULL DEFAULT 0, twin INTEGER NOT NULL DEFAULT 0, disowned INTEGER NOT NULL DEFAULT 0,
    expired INTEGER NOT NULL DEFAULT 0, feed_gone INTEGER NOT NULL DEFAULT 0,
    removal_day INTEGER NOT NULL DEFAULT 0, purged INTEGER NOT NULL DEFAULT 0,
    kept INTEGER AS (starred OR tagged OR has_media) STORED,
    shown INTEGER AS (kept OR NOT (muted OR twin OR disowned OR expired OR feed_gone)) STORED,
    removable INTEGER AS (NOT kept AND (expired OR feed_gone)) STORED
  );
  CREATE INDEX by_feed ON articles (feed_id, published_at);
  CREATE INDEX by_arrival ON articles (arrival);
  CREATE INDEX by_time ON articles (published_at) WHERE shown = 1;
  CREATE INDEX unread_by_feed ON articles (feed_id, published_at) WHERE read_at = 0 AND shown = 1;
  CREATE INDEX unread_by_time ON articles (published_at) WHERE read_at = 0 AND shown = 1;
  CREATE INDEX starred_by_time ON articles (published_at) WHERE starred = 1;
  -- An article that comes back has its whole week again the next time.
  CREATE TRIGGER reprieve AFTER UPDATE OF starred, tagged, has_media, expired, feed_gone ON articles
    WHEN new.removal_day > 0 AND NOT new.removable
    BEGIN UPDATE articles SET removal_day = 0 WHERE id = new.id; END;

  CREATE TABLE headers (
    id INTEGER PRIMARY KEY, guid TEXT, url TEXT, title TEXT NOT NULL, date INTEGER, text_hash TEXT NOT NULL,
    opening TEXT NOT NULL, content_hash TEXT NOT NULL, words INTEGER NOT NULL, excerpt INTEGER NOT NULL,
    withdrawn INTEGER NOT NULL
  );
  CREATE INDEX excerpts ON headers (id) WHERE excerpt = 1;
  -- Only for long feeds, and made again from the headers when it is missing.
  CREATE TABLE identity_keys (feed_id INTEGER, key INTEGER, id INTEGER, PRIMARY KEY (feed_id, key, id)) WITHOUT ROWID;

  -- gone and mutes follow the catalogue; the rest is worked out from the other tables.
  CREATE TABLE feeds (
    id INTEGER PRIMARY KEY, gone INTEGER NOT NULL DEFAULT 0, unread INTEGER NOT NULL DEFAULT 0,
    has_keys INTEGER NOT NULL DEFAULT 0, mutes TEXT NOT NULL DEFAULT '[]', download_rank INTEGER
  );
  CREATE INDEX by_download_rank ON feeds (download_rank) WHERE download_rank IS NOT NULL;
  CREATE TABLE counters (name TEXT NOT NULL UNIQUE, value INTEGER NOT NULL);

  CREATE TABLE rule_matches (article INTEGER NOT NULL, rule INTEGER NOT NULL, UNIQUE (article, rule));
  CREATE INDEX matches_by_rule ON rule_matches (rule);
  -- The rules on text that have yet to see a new article's page.
  CREATE TABLE awaiting_rules (article INTEGER NOT NULL, rule INTEGER NOT NULL, UNIQUE (article, rule));

  CREATE TABLE tags (article INTEGER NOT NULL, tag INTEGER NOT NULL, UNIQUE (article, tag));
  CREATE INDEX by_tag ON tags (tag, article);

  CREATE TABLE media (
    article INTEGER NOT NULL, url TEXT NOT NULL, position REAL NOT NULL, file TEXT, type TEXT NOT NULL,
    bytes INTEGER NOT NULL, UNIQUE (article, url)
  );
  CREATE INDEX by_file ON media (file) WHERE file IS NOT NULL;

  -- What a move's merge did to each article, so that it can be undone.
  CREATE TABLE merged (
    move INTEGER NOT NULL, article INTEGER NOT NULL, role TEXT NOT NULL, survivor INTEGER,
    had_star INTEGER NOT NULL DEFAULT 0, handed_over TEXT, UNIQUE (move, role, article)
  );
  CREATE INDEX merged_twins ON merged (article) WHERE role = 'twin';

  -- The sync server's items, with the marks that they last had there. gone says that it did not give one when asked.
  CREATE TABLE sync_items (
    id TEXT NOT NULL UNIQUE, stream TEXT NOT NULL, stamp TEXT NOT NULL, article INTEGER,
    read INTEGER NOT NULL DEFAULT 0, starred INTEGER NOT NULL DEFAULT 0, gone INTEGER NOT NULL DEFAULT 0
  );
  CREATE INDEX items_by_article ON sync_items (article);
  CREATE INDEX items_by_stream ON sync_items (stream);
  CREATE INDEX items_to_read ON sync_items (id) WHERE read = 0;
  CREATE INDEX items_with_star ON sync_items (id) WHERE starred = 1;
  -- A row says that the item is to get this mark as its article has it.
  CREATE TABLE sync_outbox (
    number INTEGER PRIMARY KEY AUTOINCREMENT, item TEXT NOT NULL, mark TEXT NOT NULL, UNIQUE (item, mark)
  );

  CREATE TABLE media_downloads (
    name TEXT NOT NULL UNIQUE, article INTEGER NOT NULL, url TEXT NOT NULL, validator TEXT, total INTEGER
  );

  -- not_before is 0 while a download is due. A dormant one was refused, and waits only for a second chance.
  CREATE TABLE downloads (
    id INTEGER PRIMARY KEY, feed_id INTEGER NOT NULL, rank INTEGER NOT NULL, page INTEGER NOT NULL,
    attempts INTEGER NOT NULL, not_before INTEGER NOT NULL, dormant INTEGER NOT NULL DEFAULT 0
  );
  CREATE INDEX due_downloads ON downloads (feed_id, rank) WHERE not_before = 0;
  CREATE INDEX postponed_downloads ON downloads (not_before, dormant) WHERE not_before > 0;

  -- An archive or a gap under way. A row with no step is an address that it has dealt with.
  CREATE TABLE crawls (
    feed_id INTEGER NOT NULL, job TEXT NOT NULL, started_at INTEGER NOT NULL, state TEXT NOT NULL, UNIQUE (feed_id, job)
  );
  CREATE TABLE crawl_steps (
    feed_id INTEGER NOT NULL, job TEXT NOT NULL, key TEXT NOT NULL, rank INTEGER NOT NULL, step TEXT,
    UNIQUE (feed_id, job, key)
  );
  CREATE INDEX waiting_steps ON crawl_steps (feed_id, job, rank) WHERE step IS NOT NULL;
  `,
  // Format 3.
  `
  ALTER TABLE sync_items RENAME COLUMN stream TO subscription;
  -- superseded: another item stands for its post. silenced: Homing has marked it read for that reason.
  ALTER TABLE sync_items ADD COLUMN superseded INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE sync_items ADD COLUMN silenced INTEGER NOT NULL DEFAULT 0;
  DROP INDEX items_by_stream;
  CREATE INDEX items_by_subscription ON sync_items (subscription);
  CREATE INDEX items_to_silence ON sync_items (subscription) WHERE superseded = 1 AND silenced = 0 AND read = 0;
  -- The labels that items had on the sync server when the two sides last agreed.
  CREATE TABLE sync_labels (
    item TEXT NOT NULL, label TEXT NOT NULL, tag INTEGER NOT NULL, in_doubt INTEGER NOT NULL, UNIQUE (item, label)
  );

  -- Where each article of feed 0, which have no subscription, came from. The two addresses are in comparable form.
  CREATE TABLE standalone (
    id INTEGER PRIMARY KEY, address TEXT NOT NULL, feed_address TEXT NOT NULL, site_title TEXT NOT NULL, homepage TEXT,
    feed_url TEXT, source TEXT NOT NULL
  );
  CREATE INDEX standalone_by_address ON standalone (address);
  CREATE INDEX standalone_by_feed ON standalone (feed_address);

  -- Where the reader left an article. progress is set while it is half read.
  CREATE TABLE places (article INTEGER PRIMARY KEY, place TEXT NOT NULL, progress REAL, moved_at INTEGER NOT NULL);
  CREATE INDEX half_read ON places (article) WHERE progress IS NOT NULL;

  -- The episodes that are to play next, in the order of place.
  CREATE TABLE play_queue (place INTEGER PRIMARY KEY, article INTEGER NOT NULL, url TEXT NOT NULL, UNIQUE (article, url));

  -- Every address that a post has had. Upkeep adds those of the posts up to last_id, which came before this table.
  CREATE TABLE addresses (key INTEGER NOT NULL, article INTEGER NOT NULL, host TEXT NOT NULL, UNIQUE (article, key, host));
  -- With the host, since thousands of blogs share a path such as /about.
  CREATE INDEX addresses_by_key ON addresses (key, host);
  CREATE TABLE unindexed_addresses (last_id INTEGER NOT NULL);
  INSERT INTO unindexed_addresses SELECT coalesce(max(id), 0) FROM headers;

  -- SQLite cannot alter a stored derived column, so more reasons to keep need a new table.
  ALTER TABLE articles RENAME TO former_articles;
  CREATE TABLE articles (
    id INTEGER PRIMARY KEY, feed_id INTEGER NOT NULL, published_at INTEGER NOT NULL, arrival INTEGER NOT NULL,
    read_at INTEGER NOT NULL,
    starred INTEGER NOT NULL DEFAULT 0, tagged INTEGER NOT NULL DEFAULT 0, has_media INTEGER NOT NULL DEFAULT 0,
    saved INTEGER NOT NULL DEFAULT 0, later INTEGER NOT NULL DEFAULT 0, highlighted INTEGER NOT NULL DEFAULT 0,
    muted INTEGER NOT NULL DEFAULT 0, twin INTEGER NOT NULL DEFAULT 0, disowned INTEGER NOT NULL DEFAULT 0,
    expired INTEGER NOT NULL DEFAULT 0, feed_gone INTEGER NOT NULL DEFAULT 0,
    removal_day INTEGER NOT NULL DEFAULT 0, purged INTEGER NOT NULL DEFAULT 0,
    -- When it was last put on Later, or 0 if it never was.
    later_at INTEGER NOT NULL DEFAULT 0,
    -- It arrived read, as a blog's old posts do, and the reader has not opened it since.
    never_opened INTEGER NOT NULL DEFAULT 0,
    -- Shared by the copies of a post that several feeds carry.
    story INTEGER,
    -- What last changed read_at: 1 for the reader, 2 for a lapse, 3 for a pace that set it aside, 4 for Homing storing
    -- it as an old post, and 0 for anything else.
    marked_by INTEGER NOT NULL DEFAULT 0,
    kept INTEGER AS (starred OR tagged OR has_media OR saved OR later OR highlighted) STORED,
    shown INTEGER AS (kept OR NOT (muted OR twin OR disowned OR expired OR feed_gone)) STORED,
    removable INTEGER AS (NOT kept AND (expired OR feed_gone)) STORED
  );
  INSERT INTO articles (id, feed_id, published_at, arrival, read_at, starred, tagged, has_media, muted, twin, disowned,
      expired, feed_gone, removal_day, purged)
    SELECT id, feed_id, published_at, arrival, read_at, starred, tagged, has_media, muted, twin, disowned,
      expired, feed_gone, removal_day, purged FROM former_articles;
  DROP TABLE former_articles;
  CREATE INDEX by_feed ON articles (feed_id, published_at);
  CREATE INDEX by_arrival ON articles (arrival);
  CREATE INDEX by_time ON articles (published_at) WHERE shown = 1;
  CREATE INDEX unread_by_feed ON articles (feed_id, published_at) WHERE read_at = 0 AND shown = 1;
  -- With the feed and the story, so that quiet feeds are passed over, and Today counted, without reading a row.
  CREATE INDEX unread_by_time ON articles (published_at, id, feed_id, story) WHERE read_at = 0 AND shown = 1;
  CREATE INDEX by_story ON articles (story) WHERE story IS NOT NULL;
  CREATE INDEX unread_by_story ON articles (story, feed_id) WHERE story IS NOT NULL AND read_at = 0 AND shown = 1;
  -- For each story with several unread copies, their feeds as a JSON list; and how many stories have each such list.
  CREATE TABLE story_feeds (story INTEGER PRIMARY KEY, feeds TEXT NOT NULL);
  CREATE TABLE overlaps (feeds TEXT NOT NULL UNIQUE, stories INTEGER NOT NULL);
  -- The stories that those two have yet to follow. It is empty between writes.
  CREATE TABLE stale_stories (story INTEGER PRIMARY KEY);
  CREATE TRIGGER story_changed AFTER UPDATE ON articles WHEN new.story IS NOT NULL
    BEGIN INSERT INTO stale_stories VALUES (new.story) ON CONFLICT DO NOTHING; END;
  ALTER TABLE feeds ADD COLUMN quiet INTEGER NOT NULL DEFAULT 0;
  CREATE INDEX starred_by_time ON articles (published_at) WHERE starred = 1;
  CREATE INDEX saved_by_time ON articles (published_at) WHERE saved = 1;
  CREATE INDEX later_by_time ON articles (later_at) WHERE later = 1;
  CREATE INDEX wanted_by_feed ON articles (feed_id) WHERE starred = 1 OR later = 1;
  CREATE TRIGGER reprieve AFTER UPDATE OF starred, tagged, has_media, saved, later, highlighted, expired, feed_gone
    ON articles WHEN new.removal_day > 0 AND NOT new.removable
    BEGIN UPDATE articles SET removal_day = 0 WHERE id = new.id; END;

  -- A row counts while its article is saved. problem is why the last fetch failed, and refused that it was for good.
  CREATE TABLE saved_pages (
    article INTEGER PRIMARY KEY, saved_at INTEGER NOT NULL, fallback_url TEXT, problem TEXT, refused INTEGER NOT NULL
  );
  -- Dead links to look up in the web archive. recovered is NULL until that has been done.
  CREATE TABLE link_lookups (article INTEGER PRIMARY KEY, failures INTEGER NOT NULL, recovered INTEGER);
  CREATE INDEX lookups_by_outcome ON link_lookups (recovered, failures);
  -- Front pages that redirected when they were saved. The table of addresses has no key for them.
  CREATE TABLE former_front_pages (address TEXT NOT NULL UNIQUE, article INTEGER NOT NULL);

  -- Format 1 stored titles of any length, and Hugo's "no date" as 1 January 1901.
  UPDATE headers SET title = substr(title, 1, 999) || '…' WHERE length(title) > 1000;
  UPDATE headers SET date = NULL WHERE date BETWEEN -2177625600000 AND -2177280000000;

  -- origin and last_match are placements, in JSON. words has the folded words of the note and the quote, for search.
  CREATE TABLE highlights (
    id TEXT NOT NULL UNIQUE, article INTEGER NOT NULL, exact TEXT NOT NULL, prefix TEXT NOT NULL, suffix TEXT NOT NULL,
    note TEXT NOT NULL, words TEXT NOT NULL, created_at INTEGER NOT NULL, origin TEXT NOT NULL, last_match TEXT NOT NULL
  );
  CREATE INDEX highlights_by_article ON highlights (article, created_at);
  CREATE TABLE written_highlights (
    id TEXT NOT NULL, folder TEXT NOT NULL, article INTEGER NOT NULL, path TEXT NOT NULL, file_id TEXT NOT NULL,
    head TEXT NOT NULL, exact TEXT NOT NULL, note TEXT NOT NULL, quote_text TEXT NOT NULL, note_text TEXT NOT NULL,
    deleted INTEGER NOT NULL, UNIQUE (id, folder)
  );
  CREATE INDEX deleted_highlights ON written_highlights (article) WHERE deleted;

  -- One row of counts. unread_copies sums the feeds of All unread, and the last three count the downloads.
  CREATE TABLE totals (
    id INTEGER PRIMARY KEY, unread_copies INTEGER NOT NULL, starred INTEGER NOT NULL, saved INTEGER NOT NULL,
    later INTEGER NOT NULL, waiting INTEGER NOT NULL, postponed INTEGER NOT NULL, dormant INTEGER NOT NULL
  );
  INSERT INTO totals SELECT 1, (SELECT total(unread) FROM feeds WHERE id != 0),
    (SELECT count(*) FROM articles WHERE starred = 1), 0, 0,
    total(not_before >= 0), total(not_before > 0 AND NOT dormant), total(not_before > 0 AND dormant) FROM downloads;
  CREATE TRIGGER count_unread AFTER UPDATE OF unread, quiet ON feeds WHEN new.id != 0 BEGIN
    UPDATE totals SET unread_copies = unread_copies + new.unread * (NOT new.quiet) - old.unread * (NOT old.quiet);
  END;
  -- An article with one of these marks is kept, and so is never deleted.
  CREATE TRIGGER count_marks AFTER UPDATE OF starred, saved, later ON articles BEGIN
    UPDATE totals SET starred = starred + new.starred - old.starred, saved = saved + new.saved - old.saved,
      later = later + new.later - old.later;
  END;
  CREATE TRIGGER count_added_download AFTER INSERT ON downloads BEGIN
    UPDATE totals SET waiting = waiting + (new.not_before >= 0),
      postponed = postponed + (new.not_before > 0 AND NOT new.dormant),
      dormant = dormant + (new.not_before > 0 AND new.dormant);
  END;
  CREATE TRIGGER count_changed_download AFTER UPDATE OF not_before, dormant ON downloads BEGIN
    UPDATE totals SET waiting = waiting + (new.not_before >= 0) - (old.not_before >= 0),
      postponed = postponed + (new.not_before > 0 AND NOT new.dormant) - (old.not_before > 0 AND NOT old.dormant),
      dormant = dormant + (new.not_before > 0 AND new.dormant) - (old.not_before > 0 AND old.dormant);
  END;
  CREATE TRIGGER count_deleted_download AFTER DELETE ON downloads BEGIN
    UPDATE totals SET waiting = waiting - (old.not_before >= 0),
      postponed = postponed - (old.not_before > 0 AND NOT old.dormant),
      dormant = dormant - (old.not_before > 0 AND old.dormant);
  END;
  CREATE INDEX quiet_feeds ON feeds (id) WHERE quiet;
  -- The downloads of hidden articles, which are looked for whenever a feed's articles may have come into view.
  CREATE INDEX parked_downloads ON downloads (feed_id) WHERE not_before = 9007199254740991;
  `,
]

export const ARTICLES: Schema = { migrations, pageBytes: 4096, cacheKilobytes: 16_384 }
