use proptest::prelude::*;

use super::{CodeOwners, Service};
use crate::tests::seeded;

#[track_caller]
fn check(host: Service, file: &str, expected: &[(&str, &str)]) {
    let owners = CodeOwners::parse(file, host);
    for (path, expected) in expected {
        assert_eq!(owners.of(path).join(" "), *expected, "{path}");
    }
}

#[test]
fn github_takes_the_last_matching_rule() {
    check(
        Service::GitHub,
        "* @all\r\n*.sql @shop/data ana@shop.example # reviewed weekly\r\n/api/ @api\r\n/api/legacy\r\n",
        &[
            ("a.py", "@all"),
            ("db/a.sql", "@shop/data ana@shop.example"),
            ("api/a.sql", "@api"),
            ("api/legacy/a.py", ""),
        ],
    );
}

#[test]
fn github_anchors_at_an_inner_slash_and_stops_a_star_at_one_level() {
    check(
        Service::GitHub,
        "guides/* @guides\ncart/ @cart\n**/logs @logs\nweb/ui @ui\n/a/**/z.py @z\n",
        &[
            ("guides/a.md", "@guides"),
            ("guides/deep/a.md", ""),
            ("site/guides/a.md", ""),
            ("src/cart/deep/a.py", "@cart"),
            ("src/cart", ""),
            ("x/logs/y/a.py", "@logs"),
            ("web/ui/a.ts", "@ui"),
            ("old/web/ui/a.ts", ""),
            ("a/z.py", "@z"),
            ("a/b/c/z.py", "@z"),
            ("Guides/a.md", ""),
        ],
    );
}

#[test]
fn github_skips_invalid_lines() {
    check(
        Service::GitHub,
        "* @all\n!a.py @no\n*.[ch] @no\n\\#b.py @no\nc.py @no nobody\n*.{js,ts} @no\n/app/\\[id\\]/ @id\nmy\\ docs/ @docs\nd.py o'b@a.test\n",
        &[
            ("d.py", "o'b@a.test"),
            ("a.py", "@all"),
            ("x.c", "@all"),
            ("#b.py", "@all"),
            ("c.py", "@all"),
            ("x.js", "@all"),
            ("app/[id]/page.tsx", "@id"),
            ("my docs/a.md", "@docs"),
        ],
    );
}

#[test]
fn gitlab_takes_one_rule_from_each_section() {
    check(
        Service::GitLab,
        "* @all\n[Data][2] @data\n*.sql\nseed.sql @@maintainer typo @ana\n^[Web] @web\n/web/\n[DATA]\n/web/x.sql @bo\n",
        &[
            ("a.sql", "@all @data"),
            ("db/seed.sql", "@all @@maintainer @ana"),
            ("web/a.sql", "@all @data @web"),
            ("web/x.sql", "@all @bo @web"),
        ],
    );
}

#[test]
fn gitlab_anchors_only_at_a_leading_slash() {
    check(
        Service::GitLab,
        "web/a.ts @a\n/docs @file\n/lib/* @lib\n\\#b.py @b\n*.[ch] @c\n",
        &[
            ("old/web/a.ts", "@a"),
            ("docs/a.md", ""),
            ("lib/x/y.rb", ""),
            ("#b.py", "@b"),
            ("x/y.h", "@c"),
        ],
    );
}

#[test]
fn a_gitlab_exclusion_holds_for_its_whole_section() {
    check(
        Service::GitLab,
        "*.rb @ruby\n!/config/**/*.rb\n/config/routes.rb @web\n[Ops]\n/config/ @ops\n",
        &[("app/a.rb", "@ruby"), ("config/routes.rb", "@ops")],
    );
}

#[test]
fn any_file_gives_only_owners_that_it_names() {
    let line = prop::collection::vec(prop::sample::select(FRAGMENTS), 0..40)
        .prop_map(|parts| parts.concat());
    let run = seeded().run(&(line, "[ab/é.]{1,12}"), |(file, path)| {
        for host in [Service::GitHub, Service::GitLab] {
            for owner in CodeOwners::parse(&file, host).of(&path) {
                prop_assert!(owner.contains('@') && file.contains(&owner));
            }
        }
        Ok(())
    });
    run.unwrap();
}

const FRAGMENTS: &[&str] = &[
    "a", "b", "é", ".", "/", "*", "**", "?", "[", "]", "{", "}", ",", "-", "!", "^", "#", "\\",
    " ", "\t", "\u{a0}", "\n", "\r\n", "@", " @x", "[S]", "\0",
];
