"""Clicks through the reports that report.sh wrote: report_test.py FOLDER [PICTURE]."""
import sys

from selenium.webdriver.common.by import By

from browser import browser, check, check_quiet, find, folder, texts


def check_bulls_and_cows():
    browser.get((folder / "bulls.html").as_uri())
    if len(sys.argv) > 2:
        browser.execute_script("document.getElementById('tabs').scrollIntoView(); scrollBy(0, -10)")
        browser.save_screenshot(sys.argv[2])
    check(texts("#standings tbody tr:last-child td")[:5], ["bot", "28024", "5.5603", "9", "1750"])
    check(len(find("#charts svg")), 2)
    check(len(find("#duels td b")), 8 * 7)
    check(texts("#tabs [aria-pressed=true]"), ["bot"])
    assert texts("#regret .note")[0].startswith("bot loses 1750 guesses")

    history, _, guess, better, cost, _ = texts("#regret tr:nth-child(3) td")
    find("#regret button")[1].click()
    check(texts(".step header code"), [clue[:4] for clue in history.split()] + [guess])
    check(texts(".step:last-child header .lost"), [f"{better} would save {cost} guesses."])

    find('.step:first-child [data-reply="0,0"]')[0].click()
    check(texts(".step header code"), ["0123", "4567"])
    for reply in ["0,4", "2,2"]:
        find(f'.step:last-child [data-reply="{reply}"]')[0].click()
    check(texts(".step header code")[:3], ["0123", "4567", "5476"])

    find("#tabs button")[6].click()
    check(texts("#regret .note"), ["optimal loses nothing."])
    assert "5040 secrets left\n5.213 guesses to go" in texts(".step header")[0]

    check_quiet()


def check_weighted_units():
    browser.get((folder / "weighted.html").as_uri())
    header = texts(".step header")[0]
    assert "3 secrets left, of weight 0.875" in header and "2.000 guesses to go (unweighted mean)" in header, header
    check(texts(".step header .lost"), ["2 would save a cost of 0.5."])


def check_markup_stays_text():
    browser.get((folder / "markup.html").as_uri())
    check(texts("#tabs [aria-pressed=true]"), ["<img src=x onerror=document.title='ran'>"])
    check(texts(".step header code")[0], "<i>")
    check(browser.find_elements(By.CSS_SELECTOR, "img, i"), [])
    check_quiet()


def check_table_until_known():
    browser.get((folder / "table.html").as_uri())
    find(".step:first-child button")[0].click()
    check(texts(".step:first-child button code")[0], "<i>x y")
    check(texts(".step header code"), ["is <i>", "q"])
    find(".step:last-child button")[0].click()
    check(texts(".step:last-child header"), ['no more guesses\n"a" or b\nThis is the secret.'])
    check_quiet()


check_bulls_and_cows()
check_table_until_known()
check_weighted_units()
check_markup_stays_text()
