from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from sqlalchemy import func, select

from pmgames.classroom import Classroom, Store, schema
from pmgames.classroom.surveys import CODE_COLUMN, Surveys
from pmgames.errors import InputError
from pmgames.survey import analyse, load_questionnaire
from pmgames.survey.codes import new_code

OPINION, TICKS = "I would like to know more about a manager's job.", "Which of these were part of that work?"
WONDERING = "What are you still wondering about?"


def collect(surveys, form, responses):
    surveys.open(form)
    for code, answers in responses:
        surveys.submit(form, code, answers)
    surveys.close()


def everything_in(store):
    with store.reading() as db:
        return {name: db.execute(select(table)).all() for name, table in schema.metadata.tables.items()}


def test_both_forms_pair_by_code_and_the_report_shows_no_code(room):
    surveys, codes = Surveys(room), [new_code() for _ in range(7)]
    before = {OPINION: ["Disagree a bit"], TICKS: ["Leading others", "Helping customers"]}
    collect(surveys, "start", [(code, before) for code in codes])
    collect(surveys, "end", [(code, {OPINION: ["Agree strongly"], WONDERING: ["Why?"]}) for code in codes[1:]])
    analysis = analyse(*surveys.read(), code=CODE_COLUMN)
    assert (analysis.pre, analysis.post, analysis.pairs, analysis.items[0].up) == (7, 6, 6, 6)
    assert analysis.tallies[0].counts == (7, 0, 0, 0, 7, 0, 0)
    assert not any(code in str(analysis.to_dict()) + analysis.to_csv().decode() for code in codes)


def test_what_is_stored_does_not_depend_on_who_answered_first(store, room):
    responses = [(new_code(), {WONDERING: [f"Answer {number}"]}) for number in range(4)]
    collect(Surveys(room), "end", responses)
    collect(Surveys(Classroom.create(store, "Other")), "end", reversed(responses))
    first, second = (row[1:] for row in everything_in(store)["survey_forms"] if row.form == "end")
    assert first == second and "Answer 3" in first[-1]


def test_answering_changes_nothing_but_the_one_row(store, room):
    room.join()
    Surveys(room).open("start")
    before = everything_in(store)
    Surveys(room).submit("start", new_code(), {OPINION: ["Agree a bit"]})
    after = everything_in(store)
    assert [name for name in after if set(map(str, after[name])) != set(map(str, before[name]))] == ["survey_forms"]
    assert len(after["survey_forms"]) == len(before["survey_forms"])


def test_sqlites_files_keep_no_earlier_version_and_nothing_after_deletion(tmp_path):
    store, reader = Store(tmp_path), Store(tmp_path)  # an open page keeps the journal from being removed
    room = Classroom.create(store, "Period 3")
    surveys, codes = Surveys(room), [new_code() for _ in range(6)]
    surveys.open("end")

    def on_disk():
        return b"".join(file.read_bytes() for file in Path(tmp_path).iterdir())

    for code in codes:
        surveys.submit("end", code, {WONDERING: ["Hm"]})
    assert [on_disk().count(code.encode()) for code in codes] == [1] * 6
    assert sorted(codes, key=lambda code: on_disk().index(code.encode())) == sorted(codes)
    room.delete()
    assert not any(code.encode() in on_disk() for code in codes)
    store.close(), reader.close()


def test_answers_sent_together_all_count_and_one_sent_twice_counts_once(open_store, room):
    Surveys(room).open("start")
    pages = [Surveys(Classroom(open_store(), room.id)) for _ in range(6)]

    def send(surveys):
        code = new_code()
        for _ in range(2):
            surveys.submit("start", code, {OPINION: ["Agree a bit"]})

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(send, pages))
    assert Surveys(room).plan().forms["start"].responses == 6


def test_a_closed_form_and_an_answer_that_was_not_offered_are_refused(room):
    surveys = Surveys(room)
    with pytest.raises(InputError, match="closed"):
        surveys.submit("start", new_code(), {OPINION: ["Agree a bit"]})
    surveys.open("end")
    for answers in ({OPINION: ["Maybe"]}, {OPINION: ["Agree a bit", "Agree strongly"]}, {WONDERING: ["x" * 1001]}):
        with pytest.raises(InputError, match="answer"):
            surveys.submit("end", new_code(), answers)
    assert surveys.plan().forms["end"].responses == 0


def test_no_single_response_can_be_picked_out_by_reading_early_or_twice(room):
    surveys, answers = Surveys(room), {OPINION: ["Agree a bit"]}
    collect(surveys, "start", [(new_code(), answers) for _ in range(2)])
    with pytest.raises(InputError, match="needs 3 responses"):
        surveys.read()
    collect(surveys, "start", [(new_code(), answers)])
    surveys.open("end")
    surveys.submit("end", new_code(), answers)
    with pytest.raises(InputError, match="Close the End survey"):
        surveys.read()
    surveys.close()
    (start,) = surveys.read()
    assert "End survey is left out" in start.warnings[0]
    with pytest.raises(InputError, match="cannot be opened again"):
        surveys.open("start")
    surveys.open("end")


def test_the_questions_are_fixed_until_the_answers_are_deleted(room):
    surveys = Surveys(room)
    collect(surveys, "start", [(new_code(), {OPINION: ["Agree a bit"]})])
    with pytest.raises(InputError, match="cannot change"):
        surveys.ask(load_questionnaire(), short=True)
    surveys.discard()
    surveys.ask(load_questionnaire(), short=True)
    assert surveys.plan().asked == load_questionnaire().shortened()


def test_surveys_go_with_their_class(store, room):
    collect(Surveys(room), "start", [(new_code(), {OPINION: ["Agree a bit"]})])
    room.delete()
    with store.reading() as db:
        for table in (schema.surveys, schema.survey_forms):
            assert db.scalar(select(func.count()).select_from(table)) == 0
