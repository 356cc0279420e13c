use super::*;
use crate::model::{Event, Object};

#[test]
fn credentials_are_masked() {
    for (text, expected) in [
        ("dial postgres://app:p@ss@db:5432/x failed", "dial postgres://app:*@db:5432/x failed"),
        ("redis://default:p@ss/x1@cache:6379 is silent", "redis://default:*@cache:6379 is silent"),
        (r"amqp:\/\/worker:hunter2@mq\/jobs", "amqp://worker:*@mq/jobs"),
        ("jdbc:oracle:thin:scott/tiger@db", "jdbc:oracle:thin:scott/*@db"),
        ("\x1b[36mpassword\x1b[0m=\x1b[33mhunter2\x1b[0m", "password=*"),
        ("client_secret=b'hunter2'", "client_secret=b'*'"),
        ("password=bunny", "password=*"),
        (r#"[{"name":"DB_PASSWORD","value":"a b"}]"#, r#"[{"name":"DB_PASSWORD","value":"*"}]"#),
        ("- name: API_TOKEN\n  value: abc", "- name: API_TOKEN\n  value: *"),
        ("ENCRYPTION_KEY=00ff is too short", "ENCRYPTION_KEY=* is too short"),
        (
            "cannot start\naaaabbbbccccdddd\nee==\n-----END PRIVATE KEY-----",
            "cannot start\n*-----END PRIVATE KEY-----",
        ),
        ("-----BEGIN PGP PRIVATE KEY BLOCK-----\n\nabc", "-----BEGIN PGP PRIVATE KEY BLOCK-----*"),
        ("401 for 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", "401 for *"),
        ("m.bin?X-Amz-Signature=00ff&X-Amz-Expires=60", "m.bin?X-Amz-Signature=*&X-Amz-Expires=60"),
        ("Cookie: id=abc; theme=dark\nnext", "Cookie: id=*\nnext"),
        ("Authorization: ApiKey 0123456789", "Authorization: ApiKey *"),
        ("<Password>hunter2</Password>", "<Password>*</Password>"),
        ("curl -s -u bob:hunter2 host", "curl -s -u bob:* host"),
        ("CREATE USER a WITH PASSWORD 'hunter2'", "CREATE USER a WITH PASSWORD '*'"),
        ("POST /hooks/T01/xK3vQ9pLm2Zr8TnB5wYc7Hd4: 404", "POST /hooks/*: 404"),
        ("redis://:a/b+c@cache", "redis://:*@cache"),
        ("https://0123456789abcdef0@git.example.com", "https://*@git.example.com"),
        ("app:hunter2@tcp(db:3306)/x", "app:*@tcp(db:3306)/x"),
        ("Authorization: Bearer abc.DEF-123", "Authorization: Bearer *"),
        ("DB_PASSWORD=hunter2 PORT=80", "DB_PASSWORD=* PORT=80"),
        ("password: hunter", "password: *"),
        ("password: Sunshine was not taken", "password: * was not taken"),
        ("token: Sunshine was not taken", "token: * was not taken"),
        ("token: a1b2c3d4", "token: *"),
        (r#"{"apiKey": "two words", "a": 1}"#, r#"{"apiKey": "*", "a": 1}"#),
        (r#"{\"client_secret\":\"abc\"}"#, r#"{\"client_secret\":\"*\"}"#),
        ("/healthz?key=abc&full=1&access_token=def", "/healthz?key=*&full=1&access_token=*"),
        ("run --db-password hunter2 -v", "run --db-password * -v"),
        ("got eyJhbGciOiJub25lIn0.eyJzdWIiOiJ4In0.c2ln back", "got *.*.c2ln back"),
        ("with ghp_4Rk9xTq2Vb7LmZ0cWy5HdN8sJf3GaPe6Uo1i", "with ghp_*"),
        ("-----BEGIN EC PRIVATE KEY-----\nabc", "-----BEGIN EC PRIVATE KEY-----*"),
    ] {
        let masked = mask(text).unwrap_or_default();
        assert_eq!(masked, expected.replace('*', "REDACTED"), "{text}");
        assert_eq!(mask(&masked), None);
    }
}

#[test]
fn the_words_of_kubernetes_are_spared() {
    for text in [
        "failed to fetch anonymous token: unexpected status: 401 Unauthorized",
        "failed to fetch oauth token: 403 Forbidden",
        r#"secret "db-password" not found"#,
        "couldn't find key password in Secret shop/db",
        "example.com/rotate-secret:v1",
        r#"SetUp failed for volume "db-secret" : secret "db" not found"#,
        r#"Get "https://auth.example.com/token": x509: certificate has expired"#,
        "KeyError: 'OPENAI_API_KEY'",
        "DB_PASSWORD: not set",
        "SECRET_NAME=orders TOKEN_FILE=/etc/token",
        r#"password authentication failed for user "orders""#,
        "max_tokens=32768 is too many",
        "open /var/run/secrets/app/token: no such file or directory",
        "built from 9fceb02d0ae598e95dc970b74767f19372d61af8",
        "AbstractAutowireCapableBeanFactory2ProxyImpl.java:1786",
        "ERR_OSSL_EVP_UNSUPPORTED_Algorithm_Name",
        "undefined symbol: _ZN2at4_ops9zeros4callEN3c108ArrayRefINS2_6SymIntEEE",
        "\x1b[31mred\x1b[0m",
        "no basic auth credentials",
        "CredentialUnavailableException: DefaultAzureCredential failed to retrieve a token",
        "Error creating bean with name 'passwordEncoder': Injection of autowired values failed",
        "no access to arn:aws:secretsmanager:eu-west-1:123456789012:secret:prod/db-Ab3xYz",
        "open /mnt/models/8f3c2a1b9d4e4f6a8b7c5d3e2f1a0b9c/model.bin: no such file",
        "lookup db.c9akciq32xyz.eu-west-1.rds.example.com: no such host",
        "pulling gcr.io/p/cmd-8f3c2a1b9d4e4f6a8b7c5d3e2f1a0b9c:v1",
        "Created pod: api-00001-deployment-7d9f8c6b5d-q7szm",
        "OAuth2AuthorizedClientManager HTTPSConnectionPool Qwen2ForCausalLM XMLHttpRequest",
        "https://registry.example.com:5000/app@sha256:8e55",
        "docker-pullable://app:v1@sha256:8e55",
        r#"Get "http://[::1]:8080/a@b": refused"#,
    ] {
        assert_eq!(mask(text), None, "{text}");
    }
}

#[test]
fn a_text_that_recurs_is_masked_and_counted_each_time() {
    let mut masker = Masker::default();
    let texts = [("pulled", "pulled"), ("password=hunter2", "password=REDACTED")];
    for (text, expected) in texts.repeat(2) {
        let event =
            |text: &str| Object::Event(Event { message: text.into(), ..Event::default() }.into());
        let mut object = event(text);
        masker.mask(&mut object);
        assert_eq!(object, event(expected));
    }
    assert_eq!(masker.masked, 2);
}

#[test]
fn every_pattern_compiles() {
    assert!(ANY.is_ok(), "{:?}", ANY.as_ref().err());
    for shape in MARKED {
        assert!(compile(shape.pattern).unwrap().capture_names().any(|it| it == Some("secret")));
    }
}

#[test]
fn a_credential_is_found_by_its_name_its_shape_and_the_words_around_it() {
    let (word, hex) = ("Plum7ree-4081x", "9fceb02d0ae598e95dc970b74767f193");
    let lines = [
        "Command '['pg_dump', '--password', 'WORD']' failed",
        "+ mysql -h db -u root -pWORD orders",
        "DBPASS=WORD",
        "DB_PASSWORD=ab&WORD",
        "auth: { user: 'mailer', pass: 'WORD' }",
        "db_password\n  too short [type=string_too_short, input_value='WORD', input_type=str]",
        "sshpass -p WORD ssh host",
        "redis-cli -h cache -a WORD ping",
        "docker login -u ci -p WORD",
        "Server=db;User Id=sa;Password=WORD;",
        "login failed with password WORD",
        "the password is WORD.",
        "{User:app Password:WORD Host:db}",
        "auth=('ci', 'WORD')",
        "invalid value \"WORD\" for flag -password",
        "Property: spring.datasource.password\n    Value: \"WORD\"",
        "cannot reach app:WORD@db.example.com:5432",
        "machine example.com login ci password WORD",
        "smtpPass: WORD",
        "[\"--token=WORD\"]",
        "error: secret_key: password=WORD",
        "Incorrect API key provided: HEX. Check it",
        "API key: HEX",
        "{\"stripeKey\":\"HEX\"}",
        "X-Api-Key: HEX",
        "invalid token HEX",
        "GET /v1?key=HEX&page=2",
    ];
    for line in lines {
        let masked = masked(
            &line
                .replace("WORD", word)
                .replace("PASSPlum7ree-4081x", "PASSWORD")
                .replace("HEX", hex),
        );
        assert!(
            !masked.contains(&word[..8]) && !masked.contains(&hex[..8]) && masked.contains(MASK),
            "{masked}"
        );
        assert_eq!(mask(&masked), None, "{masked}");
    }
}

#[test]
fn what_a_fix_needs_stays() {
    for line in [
        "secret: db-credentials not found",
        "GOOGLE_APPLICATION_CREDENTIALS=/var/secrets/key.json does not exist",
        "DB_PASSWORD: Field required",
        "Access denied for user 'app'@'10.0.0.4' (using password: NO)",
        "Qwen/Qwen3-235B-A22B-Instruct-2507-FP8 has no config.json",
        "spring.datasource.password=${DB_PASSWORD} unresolved",
        "secretName: tls-cert-2",
        "couldn't find key OAUTH2_CLIENT in Secret shop/db-v2",
        "bypass=true",
        "primary_key=id",
        "cache key: user:42",
        "signature: sha256:9fceb02d0ae598e95dc970b74767f193",
        "token_count=4096",
        "secret \"default-token-x7k2p\" not found",
        "password_file=/run/secrets/db",
        "PWD=/workspace",
        "--token-file /var/run/token",
    ] {
        assert_eq!(mask(line), None);
    }
}

#[test]
fn addresses_that_differ_still_differ_when_they_are_masked() {
    let mut masker = Masker::default();
    let [one, other, again] = ["1", "2", "1"].map(|version| {
        let message = format!("https://store.example.com/m.bin?sig=ab{version}").into();
        let mut object = Object::Event(Box::new(Event { message, ..Event::default() }));
        masker.mask(&mut object);
        serde_json::to_string(&object).unwrap()
    });
    assert!(one != other && one == again && !other.contains("ab2"), "{one} {other}");
}

fn encodings() -> [fn(&str) -> String; 5] {
    fn json(text: &str) -> String {
        serde_json::Value::from(text).to_string()
    }
    [
        |text| text.into(),
        |text| {
            percent_encoding::utf8_percent_encode(text, percent_encoding::NON_ALPHANUMERIC)
                .to_string()
        },
        |text| html_escape::encode_safe(text).into(),
        json,
        |text| json(&json(&json(text))),
    ]
}

const PAIRS: [&str; 14] = [
    "NAME=VALUE",
    "NAME: VALUE",
    "{\"NAME\": \"VALUE\"}",
    "{'NAME' => 'VALUE'}",
    "NAME -> VALUE",
    "[(b'NAME', b'VALUE')]",
    "[\"NAME\",\"VALUE\"]",
    "NAME,VALUE",
    "NAME     VALUE",
    "NAME\tVALUE",
    "| NAME | VALUE |",
    "NAME:\n  VALUE",
    "NAME: >-\n  VALUE",
    "parse \"redis://app:VALUE#1@db\": invalid port \":VALUE\" after host",
];

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: 24,
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn a_generated_token_is_masked_wherever_it_stands(
        draws in proptest::collection::vec(0..64_usize, 32..44),
        alphabet in 0..3_usize,
    ) {
        let letters = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
        let alphabets = [letters[..16].into(), format!("{letters}+/"), format!("{letters}-_")];
        let alphabet: &[u8] = alphabets[alphabet].as_bytes();
        let token = draws.iter().map(|at| char::from(alphabet[at % alphabet.len()]));
        let token = String::from_iter(token);
        for place in ["TOKEN", "refused: TOKEN.", "GET https://rpc.io/v3/TOKEN", "{a TOKEN}"] {
            let masked = masked(&place.replace("TOKEN", &token));
            let mut parts = token.as_bytes().windows(8).map(String::from_utf8_lossy);
            proptest::prop_assert!(!parts.any(|part| masked.contains(&*part)), "{masked}");
        }
    }

    #[test]
    fn a_credential_is_masked_under_each_encoding_and_separator(
        name in "DB_PASSWORD|password|x-api-key|clientSecret|access_token",
        value in "[A-Z][a-z]{2,5}[0-9]{1,3}[a-zA-Z0-9]{6,20}",
    ) {
        for pair in PAIRS {
            for encode in encodings() {
                let pair = encode(&pair.replace("NAME", &name).replace("VALUE", &value));
                let text = format!("error: cannot start\n{pair}");
                let masked = masked(&text);
                proptest::prop_assert!(!masked.contains(&value), "{text} gives {masked}");
                proptest::prop_assert!(masked.contains("cannot start"));
            }
        }
    }
}

#[test]
fn the_word_that_explains_an_error_stays() {
    for line in [
        "dial tcp auth:8080: connection refused",
        "SyntaxError: Unexpected token: 'export'",
        "invalid DB_PASSWORD: too short",
        "cannot read secret: AccessDeniedException (status 400)",
        "Failed to pull image \"auth:v1.2.3\": not found",
        "couldn't find key NEO4J_URI in Secret shop/db",
        "missing DB_PASSWORD, S3_BUCKET2, API_TOKEN",
        "cannot refresh the token\n2026-01-05T08:00:00Z retrying",
    ] {
        assert_eq!(mask(line), None);
    }
}

#[test]
fn a_name_that_the_dump_has_is_spared_wherever_its_object_comes() {
    let message = "cannot read secret: vault7Prod-eu1";
    let event =
        format!("{{apiVersion: v1, kind: Event, metadata: {{name: e}}, message: '{message}'}}\n");
    let secret = "{apiVersion: v1, kind: Secret, metadata: {name: vault7Prod-eu1}}\n";
    for (text, is_spared) in
        [(event.clone(), false), (event.clone() + secret, true), (secret.to_owned() + &event, true)]
    {
        let mut reader = crate::Reader::new();
        reader.read("-", text.as_bytes()).unwrap();
        assert_eq!(
            format!("{:?}", reader.finish().unwrap()).contains(message),
            is_spared,
            "{text}"
        );
    }
}
