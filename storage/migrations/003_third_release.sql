-- What has been spent on posting each message. One that is on show has had one post.
ALTER TABLE outbox ADD COLUMN posts TEXT NOT NULL DEFAULT '{}';
UPDATE outbox SET posts = json_object('count', 1, 'pinged', json((
    SELECT json_group_array(DISTINCT json_extract(value, '$.person')) FROM json_tree(outbox.body)
    WHERE iif(type = 'object', json_extract(value, '$.ping'), 0)
))) WHERE ref NOT NULL AND body NOT NULL;
UPDATE outbox SET vital = 0 WHERE NOT (live OR pending);
