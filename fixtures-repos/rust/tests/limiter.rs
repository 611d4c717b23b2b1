use throttle::Limiter;

#[test]
fn clients_do_not_share_tokens() {
    let mut limiter = Limiter::new(1, 1);
    assert!(limiter.allow("web", 0));
    assert!(limiter.allow("batch", 0));
    assert!(!limiter.allow("web", 0));
}

#[test]
fn survives_a_clock_that_steps_back() {
    let mut limiter = Limiter::new(2, 1);
    assert!(limiter.allow("web", 60));
    assert!(limiter.allow("web", 59));
}
