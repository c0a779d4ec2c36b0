"""Which column and which line a mark goes to, and whether the platform would import it."""

from dataclasses import replace

import pytest

from geomreg_edu.course.grading.gradebooks.gradebook import Gradebook
from geomreg_edu.course.grading.lms import senders
from geomreg_edu.course.grading.rows import GradeRow


def row(student, score=7, file="work.ipynb", by_hand=False):
    """A marked row, out of 10."""
    (sender,) = senders([file])
    return GradeRow(student, file, sender, {"all": score}, [], total=score if by_hand else None)


def notes(row):
    return " ".join(note.text for note in row.notes)


@pytest.fixture
def fill(tmp_path, quiz):
    """The gradebook as it comes back. `fill.summary` is what the instructor is told."""

    def fill(text, *rows, column=None, title="Homework 1"):
        (tmp_path / "export.csv").write_bytes(text.encode())
        assignment = replace(quiz, name="homework-1", title=title)
        book = Gradebook(tmp_path / "export.csv", assignment, column)
        fill.summary = " ".join([book.fill(list(rows)), *book.remarks])
        return book.table.content().decode()

    return fill


# The column


@pytest.mark.parametrize("id", ["Roll No", "Reg. Number", "Matrikelnummer", "Identifier", "SID"])
@pytest.mark.parametrize("empty", ["", "-"])
def test_roll_numbers_do_not_make_a_moodle_worksheet(fill, id, empty):
    text = (
        f"{id},Name,Email,Midterm,Year,Passed,Homework 1\n"
        "BSCS2101,Ada L,ada@u.example,71,2,Yes,{}\nBSCS2102,Bob B,bob@u.example,64,2,Yes,{}\n"
    )
    found = fill(text.format(empty, empty), row("bscs2101", 10), row("bob"))
    assert found == text.format(10, 7)


def test_a_section_does_not_make_a_canvas_export(fill):
    text = "Student,ID,Section,Homework 1\nAda,1,A,{}\n"
    assert fill(text.format(""), row("1")) == text.format(7)


@pytest.mark.parametrize("title", ["Homework 1", "homework_1", "HOMEWORK1", "Homework 1: Fits"])
def test_the_column_that_is_named_exactly(fill, title):
    text = f"ID,Homework 1.1,Homework 11,{title},Homework 1 (late),Grade\nada,,,{{}},,\n"
    assert fill(text.format(3), row("ada"), title="Homework 1: Fits") == text.format(7)


@pytest.mark.parametrize(
    ("columns", "cells"),
    [
        ("Homework 1.1", ""),
        ("Homework 11", "4"),
        ("Homework 1 (late)", ""),
        ("Homework 1 comments", ""),
        ("HW 1", ""),
        ("Midterm,Grade", "71,"),
        ("Grade", "71"),
        ("Homework", ""),
    ],
)
def test_a_column_that_only_may_be_meant_is_asked_about(fill, columns, cells):
    text = f"ID,{columns}\nada,{cells}\n"
    with pytest.raises(ValueError, match="Give --column with one of those"):
        fill(text, row("ada"), title="Homework: Fits")
    added = fill(text, row("ada"), title="Homework: Fits", column="Homework: Fits")
    assert added == f"ID,{columns},Homework: Fits\nada,{cells},7\n"


def test_numbers_in_a_title_stay_apart(fill):
    text = "ID,Lab 11,Lab 1.1\nada,,{}\n"
    assert fill(text.format(""), row("ada"), title="Lab 1.1") == text.format(7)
    assert fill(text.format(""), row("ada"), column="lab 1-1") == text.format(7)


def test_two_columns_of_one_title(fill):
    text = "Student,ID,SIS Login ID,Section,Homework 1 (8),Homework 1 (9)\nAda,101,ada,A,,{}\n"
    with pytest.raises(ValueError, match="Several columns"):
        fill(text.format(""), row("ada"))
    assert fill(text.format(""), row("ada"), column="Homework 1 (9)") == text.format(7)


def test_an_only_and_empty_grade_column_is_certain(fill):
    assert fill("ID,Name,Grade\nada,Ada,\n", row("ada")) == "ID,Name,Grade\nada,Ada,7\n"


def test_a_gradebook_with_no_students_is_refused(fill):
    with pytest.raises(ValueError, match="lists no students"):
        fill("ID,Homework 1\n")


@pytest.mark.parametrize(
    "text",
    [
        "Student,ID,SIS Login ID,Section,Homework 1 (8)\nPunkte,,,,20.00\nAda,101,ada,A,{}\n",
        "USERNAME,HOMEWORK 1 POINTS GRADE <NUMERIC MAX POINTS:20>\n#ada,{}\n",
        "Identifier,Email,Grade,Maximum grade\n,,,points\nParticipant 5,ada@u.example,{},20\n",
    ],
)
def test_points_are_found_in_an_export_that_was_edited(fill, text):
    assert fill(text.format(""), row("ada")) == text.format(14)


def test_marks_that_cannot_be_scaled_for_a_platform_are_said_to_be_unscaled(fill):
    text = "ID,E-Mail,Bewertung,Bestwertung\nTeilnehmer/in55,ada@u.example,{},100\n"
    ada = row("ada", file="Ada_55_assignsubmission_file/q.ipynb")
    assert fill(text.format(""), ada, column="Bewertung") == text.format(7)
    assert "marks are out of 10" in fill.summary


# The line


def test_ids_that_differ_by_leading_zeros(fill):
    text = "ID,Grade\n007,{}\n7,{}\n0012,{}\n13,{}\n05,\n005,\n"
    rows = [row("007", 1), row("7", 2), row("12", 3), row("013", 4), row("5", 5)]
    assert fill(text.format("", "", "", ""), *rows) == text.format(1, 2, 3, 4)
    assert [r.status for r in rows] == ["marked"] * 4 + ["review"]


def test_an_id_that_is_also_another_students_name_or_email(fill):
    text = 'Name,Login,Email,Grade\n"Roy, Lina",lina,r@a.example,{}\n"Li, Na",nl,nl@a.example,{}\n'
    empty = text.format("", "")
    assert fill(empty, row("lina"), row("nl", 9)) == text.format(7, 9)
    alone, looked_at = row("lina"), row("lina", by_hand=True)
    assert fill(empty, alone) == empty and alone.status == "review" and "Li, Na" in notes(alone)
    assert fill(empty, looked_at) == text.format(7, "") and looked_at.status == "overridden"


def test_emails_that_differ_only_after_the_at(fill):
    text = "Email,Grade\nlee@a.example,\nlee@b.example,{}\n"
    rows = [row("lee"), row("lee@c.example"), row("lee@b.example", 9)]
    assert fill(text.format(""), *rows) == text.format(9)
    assert [r.status for r in rows] == ["review", "review", "marked"]


def test_a_line_that_is_longer_than_the_header_gets_no_mark(fill):
    text, ada = "ID,Name,Grade,Tutor\nada,Lovelace, Ada,,Kim\n", row("ada")
    assert fill(text, ada, column="Grade") == text and "more cells" in notes(ada)


def test_a_mark_that_replaces_words_says_so(fill):
    ada = row("ada")
    assert fill("ID,Homework 1\nada,absent\n", ada) == "ID,Homework 1\nada,7\n"
    assert "replaces 'absent'" in notes(ada)


# Canvas

CANVAS = (
    "Student,ID,SIS Login ID,Section,Notes,Homework 1 (8),Final Score\n"
    "    Points Possible,,,,,10.00,(read only)\n"
    '"Lovelace, Ada",101,ada,A,,{},\n'
    '"Böll, Bob",102,bob,A,,{},\n'
)


def test_a_false_canvas_sender_neither_moves_a_mark_nor_keeps_it_out(fill):
    bob, nameless = row("bob", file="stat_101_2027_b.ipynb"), row("", file="stat_101_2027_c.ipynb")
    assert fill(CANVAS.format("", ""), bob, nameless) == CANVAS.format("", 7)
    text = "ID,Name,Grade\n1,Ada,\n2,Bob,{}\n"
    assert fill(text.format(""), row("2", file="ada_101_2027_b.ipynb")) == text.format(7)


def test_a_true_canvas_sender_needs_no_typed_id(fill):
    bob = row("", file="böllbob_102_9001_q.ipynb")
    assert fill(CANVAS.format("", ""), bob) == CANVAS.format("", 7) and not bob.notes


def test_an_anonymous_id_is_no_canvas_user(fill):
    bob = row("bob", file="anon_101_9001_q.ipynb")
    assert fill(CANVAS.format("", ""), bob) == CANVAS.format("", 7) and not bob.notes


def test_a_canvas_group_is_said_to_have_other_members(fill):
    group = row("ada", file="group1_101_9001_q.ipynb")
    assert fill(CANVAS.format("", ""), group) == CANVAS.format(7, "")
    assert group.status == "review" and "other members" in notes(group)


@pytest.mark.parametrize(("cell", "why"), [("N/A", "not yet posted"), ("EX", "excused")])
def test_canvas_cells_that_take_no_mark(fill, cell, why):
    ada = row("ada", by_hand=True)
    assert fill(CANVAS.format(cell, ""), ada, row("bob")) == CANVAS.format(cell, 7)
    assert fill.summary.startswith("1 of 2 ") and ada.status == "review" and why in notes(ada)


def test_the_first_canvas_assignment_follows_the_notes_and_has_points(fill):
    text = (
        "Student,ID,SIS Login ID,Section,Notes,Tutor,{}Current Score,Final Score\n"
        "    Points Possible,,,,,(read only),{}(read only),(read only)\n"
        "Ada,101,ada,A,,Kim,{},\n"
    )
    added = fill(text.format("", "", ""), row("ada", 3))
    assert added == text.format("Homework 1,", "10,", "3,")
    assert fill(added, row("ada")) == text.format("Homework 1,", "10,", "7,")
    with pytest.raises(ValueError, match="no column with 'Final Grade'"):
        fill(text.format("", "", ""), row("ada"), title="Final Grade model")
    with pytest.raises(ValueError, match=r"It has: 'Notes'\."):
        fill(text.format("", "", ""), row("ada"), column="Final Score")


@pytest.mark.parametrize("change", [("Homework 1 (8)", "Essay (8)"), ("Notes", "Homework 1")])
def test_neither_another_assignment_nor_notes_are_taken_for_ours(fill, change):
    text = CANVAS.format("", "").replace(*change).replace("Homework 1 (8)", "Essay (8)")
    with pytest.raises(ValueError, match="--column"):
        fill(text, row("ada"))


def test_a_row_that_yields_to_an_override_is_flagged(fill):
    file = "lovelaceada_101_9001_q.ipynb"
    first, second = row("ada", 3, file), row("adda", 9, file, by_hand=True)
    assert fill(CANVAS.format("", ""), first, second) == CANVAS.format(9, "")
    assert (first.status, second.status) == ("review", "overridden")


# Moodle

TIMES = "Last modified (submission),Last modified (grade)"
ENGLISH = f"Grade,Maximum Grade,Grade can be changed,{TIMES}"


def folder(name):
    return f"{name}_assignsubmission_file/q.ipynb"


@pytest.mark.parametrize(
    ("header", "word", "rest"),
    [
        ("ID,フルネーム,メール,状態,評点,最大評点,変更可,提出,評定", "参加者", "Yes,-,-"),
        (
            "标识符,全名,电子邮件,状态,成绩,最高分,可以更改,提交,评分",
            "参与者",
            "是,2027年1月5日 10:22,-",
        ),
        ("ID,Name,Kennung,Status,Bewertung,Bestwertung,Ablauf,Offen,Zeit", "Nr ", "Neu,Ja,-"),
    ],
)
def test_a_moodle_worksheet_in_any_language(fill, header, word, rest):
    text = (
        f"{header}\n{word}55,山田 花子,hana@u.example,済,{{}},100.00,{rest}\n"
        f"{word}56,李 娜,na@u.example,済,{{}},100.00,{rest}\n"
    )
    rows = [row("", 10, folder("山田 花子_55")), row("na", 7, folder("李 娜_56"))]
    assert fill(text.format("", ""), *rows) == text.format(100, 70)
    assert not rows[0].notes and not rows[1].notes


def test_moodle_takes_no_grade_above_the_maximum_or_in_a_locked_cell(fill):
    text = (
        f"Identifier,Full name,Status,{ENGLISH}\n"
        "Participant 55,Ada,Submitted,{},100.00,Yes,-,-\n"
        "Participant 56,Bob,Submitted,,100.00,No,-,-\n"
    )
    ada, bob = row("ada", 10.455, folder("Ada_55"), by_hand=True), row("bob", 7, folder("Bob_56"))
    assert fill(text.format(""), ada, bob) == text.format(100)
    assert fill.summary.startswith("1 of 2 ") and ada.status == bob.status == "review"
    assert "Entered as 100, not 104.55" in notes(ada) and "cannot be changed" in notes(bob)


def test_a_moodle_scale_is_refused(fill):
    text = f"Identifier,Status,{ENGLISH}\n" + 'Participant 55,Submitted,,"Fail\nPass",Yes,-,-\n'
    with pytest.raises(ValueError, match="graded on a scale"):
        fill(text.replace("Maximum Grade", "Scale"))


def test_moodle_blind_marking(fill):
    text = (
        f"Identifier,Status,{ENGLISH}\n"
        "Participant 55,Submitted for grading - 2 hours late,{},10.00,Yes,-,-\n"
    )
    ada = row("ada", file=folder("Participant_55"))
    assert fill(text.format(""), ada) == text.format(7)
    assert notes(ada) == "Late, says Moodle: 'Submitted for grading - 2 hours late'."
    assert ada.status == "marked"


GROUPS = (
    f"Identifier,Full name,Email address,Status,Group,{ENGLISH}\n"
    "Participant 1,Ada L,ada@u.example,Submitted,Team 1.1,{},10.00,Yes,-,-\n"
    "Participant 2,Bob B,bob@u.example,Submitted,Team 1.1,{},10.00,Yes,-,-\n"
    "Participant 3,Cy Y,cy@u.example,Submitted,Team 11,{},10.00,Yes,-,-\n"
    "Participant 4,Di Z,di@u.example,Submitted,Default group,{},10.00,Yes,-,-\n"
)
NO_GROUP_MARKED = GROUPS.format("", "", "", "")


def test_every_member_of_a_moodle_group_gets_its_mark(fill):
    """Each group's id here is that of a participant outside it."""
    rows = [
        row("bob", 9, folder("Team 1.1_3")),
        row("", 5, folder("Team 11_1")),
        row("di", 2, folder("Default group")),
    ]
    assert fill(NO_GROUP_MARKED, *rows) == GROUPS.format(9, 9, 5, 2)
    assert fill.summary == "3 of 3 marks entered under 'Grade', for 4 students"
    assert {r.status for r in rows} == {"marked"}


def test_a_moodle_group_named_after_its_members(fill):
    text = GROUPS.replace("Team 1.1", "Ada L and Bob B")
    group = row("ada", file=folder("Ada L and Bob B_1"))
    assert fill(text.format("", "", "", ""), group) == text.format(7, 7, "", "")


def test_a_moodle_group_with_an_outsiders_id_is_held(fill):
    copied = row("cy", file=folder("Team 1.1_3"))
    assert fill(NO_GROUP_MARKED, copied) == NO_GROUP_MARKED and copied.status == "review"


def test_a_moodle_group_whose_members_are_unknown(fill):
    renamed = row("ada", file=folder("Old name_3"))
    assert fill(NO_GROUP_MARKED, renamed) == GROUPS.format(7, "", "", "")
    assert renamed.status == "review" and "other members" in notes(renamed)


def test_a_moodle_group_with_a_folder_for_each_member(fill):
    bob = row("bob", file=folder("Team 1.1-Bob B_2"))
    assert fill(NO_GROUP_MARKED, bob) == GROUPS.format("", 7, "", "") and not bob.notes


# Blackboard and Brightspace


def test_blackboard_usernames_with_underscores(fill):
    text = "Username\tHomework_1 [Total Pts: 1,000 Score] |7\nlee\t{}\na_lee\t{}\n"
    a_lee, b_lee = (
        row("", file=f"Homework_1_{name}_attempt_2027-01-10-10-22-01_q.ipynb")
        for name in ("a_lee", "b_lee")
    )
    assert fill(text.format("", ""), a_lee, b_lee) == text.format("", 700)


def test_a_blackboard_total_is_never_filled(fill):
    text = "Username,Last Access,Total [Total Pts: up to 10 Score] |7\nada,,\n"
    with pytest.raises(ValueError, match="no column 'Total'"):
        fill(text, row("ada"), column="Total")


def test_brightspace_namesakes_are_told_apart_by_id_or_not_at_all(fill):
    text = "Username,Last Name,First Name,Homework 1 Points Grade\n#lw,Li,Wei,\n#wl,Wei,Li,{}\n"
    with_id = row("wl", file="1-5 - Li Wei - Oct 10, 2025 1022 AM/q.ipynb")
    without = row("", file="2-5 - Wei Li - Oct 10, 2025 1022 AM/q.ipynb")
    assert fill(text.format(""), with_id, without) == text.format(7)
    assert "several people" in notes(without)
